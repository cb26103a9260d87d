"""Imported by the fork server alone, so that every process forked from it is born warm."""

from svm_playground.app.work.warm import warm_up

warm_up()
