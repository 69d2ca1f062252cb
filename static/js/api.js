// The API reference: Swagger UI's list of operations, inside the site's own frame.
const reference = document.getElementById("reference");
document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  validatorUrl: null,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  requestInterceptor(request) {
    if (request.method && request.method !== "GET") request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
