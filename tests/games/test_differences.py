from dicehall.games.differences import differences
from dicehall.games.farkle import FarkleOptions


def test_the_usual_rules_have_no_differences():
    assert differences(FarkleOptions()) == differences(FarkleOptions(target=10_000)) == []


def test_each_difference_is_given_in_words_beside_what_is_usual():
    found = differences(FarkleOptions(table="box", target=4000))
    assert [(each.option, each.label, each.value, each.usual) for each in found] == [
        ("table", "Scoring table", "Box", "Common"),
        ("target", "Target", "4,000", "10,000"),
    ]
