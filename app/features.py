"""The features that the server offers."""

from svm_playground.app import site
from svm_playground.app.fit import routes as fit

ROUTERS = [
    site.router,
    fit.router,
]

ENDPOINTS = {endpoint.path: endpoint for router in ROUTERS for endpoint in router.endpoints}
