import numpy as np
import pytest

from meant.check.batch import Batch
from meant.check.candidates.shortlist import propose, shortlist
from meant.check.evidence.columns import gather
from meant.check.ranking.ranking import Ranking
from meant_lm.table import ModelError


@pytest.fixture
def evidence(model):
    batch = Batch(model, None, ["We did not recieve the parcel."])
    return gather(batch, shortlist(batch, propose(batch)), {})


def test_evidence_is_picked_by_name(evidence):
    ranking, backwards = Ranking.load("fast"), dict(reversed(evidence.items()))
    assert ranking.log_odds(evidence).max() > 0
    assert np.array_equal(ranking.log_odds(evidence), ranking.log_odds(backwards))


def test_weights_that_were_fitted_to_other_evidence_are_refused(evidence):
    with pytest.raises(ModelError, match=r"other evidence: .*reader\.fix"):
        Ranking.load("deep").log_odds(evidence)
    with pytest.raises(ModelError, match=r"other evidence: novel\."):
        Ranking.load("fast").log_odds(evidence | {"novel": evidence["edit"]})
