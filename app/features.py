"""The features that the server offers."""

from svm_playground.app import site
from svm_playground.app.data import routes as data
from svm_playground.app.explain import routes as explain
from svm_playground.app.fit import routes as fit
from svm_playground.app.join import routes as join
from svm_playground.app.lab import routes as lab
from svm_playground.app.lessons import routes as lessons
from svm_playground.app.practice import routes as practice
from svm_playground.app.rooms import routes as rooms

ROUTERS = [
    site.router,
    fit.router,
    explain.router,
    data.router,
    lab.router,
    lessons.router,
    practice.router,
    join.router,
    rooms.router,
]

ENDPOINTS = {endpoint.path: endpoint for router in ROUTERS for endpoint in router.endpoints}
