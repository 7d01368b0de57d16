// The API's interactive reference.
SwaggerUIBundle({ url: "/api/v1/schema", dom_id: "#reference", deepLinking: true, validatorUrl: null, defaultModelsExpandDepth: -1, docExpansion: "none" });
