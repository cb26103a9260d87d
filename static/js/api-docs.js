/** Shows the OpenAPI schema in Swagger UI, which a classic script has loaded. */

/** @type {(options: object) => void} */
const showSwagger = Reflect.get(window, "SwaggerUIBundle");

showSwagger({
  url: new URL("../../openapi.json", import.meta.url).href,
  dom_id: "#api",
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  defaultModelExpandDepth: 2,
  // The validator is a service on the internet.
  validatorUrl: null,
  // Highlighting freezes the page on a long answer.
  syntaxHighlight: false,
});
