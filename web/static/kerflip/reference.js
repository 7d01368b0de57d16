// The API's interactive reference.

const schema = await (await fetch("/api/v1/schema")).json();

// For 3.1, Swagger UI parses the whole document again before it opens a route, which takes many seconds. For 3.0 it does not.
const spec = { ...schema, openapi: "3.0.3" };

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  spec,
  dom_id: "#reference",
  deepLinking: true,
  validatorUrl: null,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
});

export {};
