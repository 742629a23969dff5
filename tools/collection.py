"""Makes a game with NewGRFs in real OpenTTD, in which an AI has bought whatever is on sale."""
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import harness
from harness import ROOT, Game, Job

# Long enough for the collector, and for industries and towns to have last month's figures.
PLAYED_TICKS = 9000
# Room and money for the collector.
NEW_GAME = [
    "game_creation.starting_year=2000", "difficulty.terrain_type=0", "difficulty.quantity_sea_lakes=0",
    "difficulty.max_loan=2000000000", "difficulty.town_council_tolerance=0", "economy.infrastructure_maintenance=true",
    "script.script_max_opcode_till_suspend=250000", "difficulty.competitor_speed=4"]


def make(game: Game, newgrfs: Sequence[str], settings: Sequence[str], size: str = "128x128") -> bytes:
    """The savegame. It has been loaded and saved once more, since that is what founds the player's company."""
    with tempfile.TemporaryDirectory() as scratch:
        first, second, collector = Path(scratch) / "first.sav", Path(scratch) / "second.sav", ROOT / "tests/saves/collector"
        job = Job(collector, PLAYED_TICKS, settings=[*NEW_GAME, *settings], newgrfs=newgrfs)
        outcome = harness.in_game(game, job, "--map", size, "--save", str(first))
        if "built" not in outcome.log:
            sys.exit(f"{game.version} made no game with these NewGRFs:\n{outcome.log[-1500:]}\n{outcome.stderr[-1500:]}")
        harness.in_game(game, Job(collector, 1, first, newgrfs=newgrfs), "--save", str(second))
        return second.read_bytes()
