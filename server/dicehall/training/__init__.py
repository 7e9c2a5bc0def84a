"""Every game as a Gymnasium and a PettingZoo environment, on the rules of its matches."""

try:
    import gymnasium

    from dicehall.training.seated import SeatedEnv
    from dicehall.training.solo import SoloEnv
except ModuleNotFoundError as error:
    if str(error.name).partition(".")[0] not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        "Training needs Gymnasium and PettingZoo, which come with Dicehall's extra `train`. "
        "In a checkout, run: pip install '.[train]'",
        name=error.name,
    ) from None

from dicehall.games import GAMES

__all__ = ["SeatedEnv", "SoloEnv"]

for _game in GAMES:
    gymnasium.register(f"dicehall/{_game}-v0", f"{__name__}:SoloEnv", kwargs={"game": _game})
