"""Gets from the end of one round to the start of the next."""

from dataclasses import dataclass, replace

from guesslib.checker.discovery.context import NAME, SIMPLE_ANSWERS, Context
from guesslib.checker.discovery.first_prompt import find_way
from guesslib.checker.discovery.menu import Menu
from guesslib.checker.discovery.round_driver import Stage, find_stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.discovery.secret import Search
from guesslib.checker.execution import Game, answer, steered, timed
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.prompts import choices_shown, is_small_talk, question
from guesslib.checker.nlp.tokenizer import lines
from guesslib.checker.outcomes import NotReached
from guesslib.runner.model import Steer

# Where the secrets of later rounds land, by turns. Two rounds running never share a secret.
_POSITIONS = (0.765, 0.665, 0.865)


@dataclass(frozen=True)
class ReplayQuestion:
    """The question that follows a round."""

    context: Context
    menu: Menu | None
    round: PlayedRound

    @property
    def text(self) -> str:
        """The end of the last screen, from the question on: a list of keys may follow it."""
        tail = lines(self.round.reply)[-4:]
        asking = [n for n, line in enumerate(tail) if mentions(line, "replay")]
        asking = asking or [n for n, line in enumerate(tail) if "?" in line]
        asked = "\n".join(tail[asking[0] if asking else -1 :])
        return asked if question(asked) else "\n".join(tail[-2:])

    @property
    def choices(self) -> list[str]:
        """Anything that the question may be offering, such as "1" or "q"."""
        return [*choices_shown(self.text)[:16], ""]

    def shown_as(self, meaning: str) -> list[str]:
        """The spellings of yes, or of no, that the question shows."""
        return self.context.shown_as(meaning, self.text)

    def answered(self, line: str) -> Game:
        """The game just after this answer."""
        return self.context.player.play(answer(self.round.game.script, line))

    def starts_round(self, line: str, like: Stage) -> Search | None:
        """The first guess of the round that this answer starts, by the way to that stage."""
        start = self._onward(line, like)
        typed = like.search.script.lines
        reads = map(like.start.read, range(like.first))
        known = {read.site: line for read, line in zip(reads, typed, strict=True) if read}
        choice = [typed[self.menu.move]] if self.menu else []

        def answers(game: Game) -> list[str]:
            if game.place in known:
                return [known[game.place]]
            if game.place == self.round.game.place:  # asked again, so the answer was not taken
                return []
            return [NAME, ""] if is_small_talk(game.last_shown) else [*choice, NAME, ""]

        script = find_way(start, answers, self.round.roles).script
        return script and replace(start, script=script)

    def _onward(self, line: str, like: Stage) -> Search:
        """From just after this answer, with the next secret steered away from the last."""
        played = timed(self.round.game.script, False)
        since = len(played.lines)
        position = _POSITIONS[len({s.after for s in played.steers} - {0}) % len(_POSITIONS)]
        steers = tuple(Steer(draw.key, position, since) for draw in like.draws)
        return Search(self.context, answer(steered(played, steers), line), like.difficulty, since)

    def ends_game(self, line: str) -> bool:
        """Whether this answer ends the program, perhaps after a last "Press Enter"."""
        player, roles = self.context.player, self.round.roles
        busy = roles.guesses | roles.openings | {self.round.game.place}
        games = [player.play_through(answer(self.round.game.script, line))]
        for _ in range(3):
            if any(not game.waiting and not game.broke for game in games):
                return True
            asking = [game for game in games if game.waiting and game.place not in busy][:2]
            games = [player.play(answer(g.script, last)) for g in asking for last in SIMPLE_ANSWERS]
        return False

    def yes(self, like: Stage) -> str | None:
        """The likeliest answer that starts another round."""
        if self.round.asking or not self.round.game.waiting:
            return None
        usual = self.context.reader.answers("yes", self.text)
        for line in dict.fromkeys([*self.shown_as("yes"), *usual, *self.choices]):
            after = self.context.player.play(self._onward(line, like).script)
            if after.waiting and self.starts_round(line, like):
                return line
        return None

    def next_stage(self, like: Stage) -> Stage:
        """The next round, on that stage's difficulty."""
        line = self.yes(like)
        if line is None or not (search := self.starts_round(line, like)):
            raise NotReached("start another round", self.round.example())
        return find_stage(search, self.round.roles, earlier_secret=self.round.secret)
