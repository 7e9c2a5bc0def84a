from dicehall.pairing.cut import cut
from dicehall.pairing.standings import Standing


def test_a_tie_in_one_group_does_not_cost_another_its_place():
    ranked = [(1, "a", 1), (1, "b", 1), (3, "c", 2)]
    rows = [
        Standing(rank, entry, 0, (), [], group=group, group_rank=1) for rank, entry, group in ranked
    ]
    made = cut(rows, 2, "abc")
    assert ([row.entry for row in made.qualifiers], made.tied) == (["a", "c"], ["a", "b"])
    assert cut(rows, 2, "bc").tied == []
