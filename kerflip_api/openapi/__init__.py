"""The OpenAPI schema. It comes from the structs that parse requests and make answers, so it cannot drift from them."""
