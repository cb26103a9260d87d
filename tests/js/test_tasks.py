"""Each task's summary, against scikit-learn."""

import numpy as np
from sklearn.svm import SVC, OneClassSVM

from tests.browser.tasks import assert_nu_between_its_shares, data_of, figure


def three_clouds(logic):
    logic.click("#add-class")
    return logic.preset("three-clouds")


def test_many_classes_agree_with_scikit_learn_and_a_pair_is_its_machine(logic):
    three_clouds(logic).kernel("rbf").set(C=1, gamma="scale")
    X, y = data_of(logic)
    peer, whole = SVC(C=1, tol=1e-9).fit(X, y), logic.result()
    assert whole["support_vectors"] == sorted(peer.support_)
    assert figure(logic, "error-count") == (peer.predict(X) != y).sum()

    machine, pair = whole["machines"][1], logic.machine("0-2").result()
    np.testing.assert_allclose(np.array(pair["alpha"])[machine["rows"]], machine["fit"]["alpha"], atol=1e-7)
    assert figure(logic, "support-count") == len(machine["fit"]["support_vectors"])
    assert logic.reload().result() == pair
    logic.click("#keep-pair")
    assert len(logic.settle().points()) == 40


def test_one_against_the_rest(logic):
    three_clouds(logic).set(C=1).click("#multiclass [data-value=ovr]")
    X, y = data_of(logic)
    w = SVC(kernel="linear", tol=1e-9).fit(X, y == 1).coef_[0]
    np.testing.assert_allclose(logic.machine("1").result()["hyperplane"]["w"], w, rtol=1e-4)


def test_novelty_opens_on_rbf_and_agrees_with_scikit_learn(logic):
    X, _ = data_of(logic.task("novelty").preset("strays"))
    peer = OneClassSVM(gamma=0.2, nu=0.2, tol=1e-9).fit(X)
    np.testing.assert_allclose(logic.result()["decision"], peer.decision_function(X), atol=1e-5)
    assert figure(logic, "error-count") == (peer.decision_function(X) < -1e-5).sum() > 0
    assert_nu_between_its_shares(logic, 0.2)
    assert logic.all("#C") == []
