"""A stage: a program brought to the first guess of a round, ready to be played many ways."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from guesslib.checker.comparison import distinctive
from guesslib.checker.discovery import context
from guesslib.checker.discovery.input_roles import Roles, Situation, with_role
from guesslib.checker.discovery.round_result import Move, PlayedRound
from guesslib.checker.discovery.secret import Search, Survey, take_survey
from guesslib.checker.execution import (
    LUCK,
    PAUSE,
    Broke,
    Game,
    Player,
    Steers,
    cut,
    steered,
    then,
    timed,
    with_draws,
)
from guesslib.checker.nlp.prompts import asks
from guesslib.checker.outcomes import NotReached, guesses
from guesslib.game.rules import Difficulty
from guesslib.runner.model import Draw, Script, Steer

_MOST_ENTRIES = 12
_LONGEST_WIN = 99


@dataclass(frozen=True, eq=False)
class Stage:
    """Plays rounds from one starting point, with any secret that the program can draw."""

    search: Search
    roles: Roles
    winner: int | None  # the secret that the program draws when it is left alone
    earlier_secret: int | None = None  # of the round before, if there was one
    _cache: dict[Hashable, PlayedRound] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def player(self) -> Player:
        """What plays the program."""
        return self.search.context.player

    @cached_property
    def difficulty(self) -> Difficulty:
        """The range and the limit that the round should have."""
        return self.search.difficulty

    @cached_property
    def first(self) -> int:
        """The move that is the first guess."""
        return len(self.search.script.lines)

    @property
    def start(self) -> Game:
        """The game, waiting for the first guess."""
        return self.player.play(self.search.script)

    @cached_property
    def secret(self) -> int:
        """The winner, which most games need."""
        if self.winner is None:
            raise NotReached("find a guess that wins", self.start.example())
        return self.winner

    @property
    def longest(self) -> int:
        """The most guesses that a win can take. A range that narrows may refuse a repeat."""
        limit, width = self.difficulty.limit, len(self.difficulty.numbers)
        most = limit or _LONGEST_WIN
        return min(most, width) if self.search.context.rules.narrows_range else most

    @cached_property
    def draws(self) -> list[Draw]:
        """The draws that the secret comes from."""
        return [] if self.winner is None else self.search.deciding_draws(self.winner)

    @cached_property
    def survey(self) -> Survey:
        """Every secret that the program can draw."""
        return take_survey(self.search, self.secret, self.draws) if self.draws else Survey({})

    def can_draw(self, secret: int) -> bool:
        """Whether rounds can be played with that secret."""
        return secret == self.secret or secret in self.survey.steers

    def secrets_apart(self, gaps: Sequence[int]) -> list[int]:
        """Secrets at these distances from the first, which is the stage's own if there is room."""
        first = min(self.secret, self.difficulty.high - max(gaps))
        return [first + gap for gap in gaps]

    def with_roles(self, roles: Roles) -> Stage:
        """The same stage, knowing more about the program's reads."""
        if roles == self.roles:
            return self
        search = replace(self.search, script=self.search.script._replace(asides=roles.asides))
        return replace(self, search=search, roles=roles)

    # Choosing guesses

    def misses(self, count: int, sides: str = "hl") -> list[int]:
        """Different wrong guesses that close in on the secret, high and low in that pattern."""
        return list(context.misses(self.difficulty, self.secret, count, sides))

    def close_misses(self, count: int) -> list[int]:
        """Wrong guesses on alternate sides that end right beside the secret."""
        gaps = range(count, 0, -1)
        near = [self.secret + (gap + 1) // 2 * (1 if gap % 2 else -1) for gap in gaps]
        return near if all(n in self.difficulty.numbers for n in near) else self.misses(count)

    def endings(self, before: Sequence[Move]) -> list[list[Move]]:
        """These moves followed by the secret, and by each of its neighbours."""
        lasts = [self.secret, *context.beside(self.difficulty, self.secret)]
        return [[*before, last] for last in lasts]

    # Playing rounds

    def win(self, count: int, pause: float = PAUSE) -> PlayedRound:
        """A round that is won with that many guesses, or with as many as the rules allow."""
        return self.play_out(self._winning_moves(count), pause=pause)

    def _winning_moves(self, count: int) -> list[int]:
        return [*self.misses(max(0, min(count, self.longest) - 1)), self.secret]

    def lose(self, pause: float = PAUSE) -> PlayedRound:
        """A round in which every allowed guess misses."""
        return self.play_out(self.misses(self.difficulty.limit or 0), pause=pause)

    @cached_property
    def every_win(self) -> list[PlayedRound]:
        """A win on each guess that is allowed, or on many if there is no limit. Shortest first."""
        rounds = [self.play([*before, self.secret]) for before in self._before_every_win]
        return [round for round in rounds if self.secret in round.guesses]

    @cached_property
    def _before_every_win(self) -> list[list[int]]:
        limit = self.difficulty.limit
        wanted = range(1, limit + 1) if limit else (*range(1, 13), 15, 22, 23)
        counts = [count for count in wanted if count <= self.longest]
        return [self.misses(count - 1, sides="hl"[count % 2]) for count in counts]

    def near_misses(self, before: Sequence[Move] = (), steers: Steers = ()) -> list[PlayedRound]:
        """The rounds in which these moves are followed by a guess one above, and one below."""
        return [self.play(moves, steers=steers) for moves in self.endings(before)[1:]]

    def wins(self, before: Sequence[Move], steers: Steers = ()) -> bool:
        """Whether the secret, typed after these moves, is treated unlike its neighbours."""
        right = self.play([*before, self.secret], steers=steers)
        if not (self.difficulty.limit or right.asking or steers):
            return self.secret in right.guesses
        near = self.near_misses(before, steers)
        stopped = not right.asking and all(miss.asking for miss in near)
        return stopped or bool(distinctive([right.reply], [miss.reply for miss in near]))

    def wins_with(self, round: PlayedRound) -> bool:
        """Whether the round's last guess, the secret, won. The last one allowed often cannot."""
        count = len(round.guesses)
        return not 1 < count == self.difficulty.limit or self.wins(round.guesses[:-1])

    def ordinary_replies(self) -> list[str]:
        """What a first guess is told if it misses on either side, by a little or by a lot."""
        far = [self.difficulty.low + 1, self.difficulty.high - 1]
        near = context.beside(self.difficulty, self.secret)
        return [self.play([guess]).reply for guess in far + near]

    def measure_limit(self) -> int | None:
        """How many misses the program takes, or None if no end is in sight."""
        round = self.play(self.misses(self.search.context.past_any_limit))
        return None if round.asking else len(round.guesses)

    def play_out(
        self, moves: Sequence[Move], secret: int | None = None, pause: float = PAUSE
    ) -> PlayedRound:
        """A round that must take all these guesses."""
        round = self.play(moves, secret, pause=pause)
        if len(round.guesses) < len(moves):
            raise NotReached(f"play a round of {guesses(len(moves))}", round.example())
        return round

    def play(
        self,
        moves: Sequence[Move],
        secret: int | None = None,
        steers: Steers = (),
        pause: float = PAUSE,
        list_draws: bool = False,
    ) -> PlayedRound:
        """Type the moves for as long as the program asks for guesses."""
        secret = self.secret if secret is None else secret
        key = (tuple(moves), secret, steers, pause, list_draws)
        if key not in self._cache:
            script = self._script(moves, secret, steers, list_draws, pause)
            self._cache[key] = self._play(script, moves, secret)
        return self._cache[key]

    def play_each(self, moves: Sequence[Move], secrets: Sequence[int]) -> list[PlayedRound]:
        """The same moves against each of these secrets."""
        self.prefetch_each(moves, secrets)
        return [self.play(moves, secret) for secret in secrets]

    def with_other_luck(self, *rounds: Sequence[Move]) -> Iterator[list[PlayedRound]]:
        """These rounds again, once for each way that the program's other draws may fall."""
        ways = self._other_luck(rounds)
        for steers in ways:
            self.prefetch(rounds, steers=steers)
        return ([self.play(moves, steers=steers) for moves in rounds] for steers in ways)

    def prefetch(
        self,
        rounds: Iterable[Sequence[Move]],
        secret: int | None = None,
        steers: Steers = (),
        list_draws: bool = False,
        pause: float = PAUSE,
    ) -> None:
        """Say which rounds are about to be played, so that they go in one batch."""
        secret = self.secret if secret is None else secret
        scripts = (self._script(moves, secret, steers, list_draws, pause) for moves in rounds)
        self.player.prefetch(scripts)

    def prefetch_each(self, moves: Sequence[Move], secrets: Sequence[int]) -> None:
        """The same for one round against each of these secrets."""
        for secret in secrets:
            self.prefetch([moves], secret)

    def prefetch_win(self, count: int, pause: float = PAUSE) -> None:
        """The same for `win`."""
        self.prefetch([self._winning_moves(count)], pause=pause)

    def prefetch_every_win(self) -> None:
        """The same for `every_win`. Without a limit, stopping is proof enough of a win."""
        for before in self._before_every_win:
            self.prefetch(
                self.endings(before) if self.difficulty.limit else [[*before, self.secret]]
            )

    def _other_luck(self, rounds: Sequence[Sequence[Move]]) -> list[Steers]:
        """Ways to steer the draws that the secret does not come from, so that each entry of a
        short list comes up, and both ends of a long one."""
        self.prefetch(rounds, list_draws=True)
        deciding = {draw.key for draw in self.draws}
        games = [self.play(moves, list_draws=True).game for moves in rounds]
        made = (draw for game in games for draw in self.search.draws_in(game))
        sizes = {draw.key: draw.size or 2 for draw in made if draw.key not in deciding}
        count = min(max(sizes.values(), default=0), _MOST_ENTRIES)
        positions = [0.001 + 0.998 * step / (count - 1) for step in range(count)]
        return [tuple(Steer(key, at, self.search.since) for key in sizes) for at in positions]

    def _script(
        self,
        moves: Sequence[Move],
        secret: int,
        steers: Steers,
        list_draws: bool,
        pause: float,
    ) -> Script:
        if secret != self.secret:
            if secret not in self.survey.steers:
                raise NotReached(f"get your game to draw {secret} as its secret")
            steers = self.survey.steers[secret] + steers
        script = then(steered(self.search.script, steers), *moves, pause=pause)
        if pause != PAUSE:  # a round is given its own pace only to be timed
            script = timed(script)
        return with_draws(script) if list_draws else script

    def _play(self, script: Script, moves: Sequence[Move], secret: int) -> PlayedRound:
        roles = self.roles
        while True:
            game = self.player.play(script)
            taken = self._guesses_taken(game, roles)
            if self.first + taken < len(script.lines):  # the rest went unread, or elsewhere
                game = self.player.play(cut(script, self.first + taken))
            if not game.waiting or game.place in roles.guesses or game.place in roles.endings:
                break
            roles = with_role(
                self.search.context, roles, self._situation(game, secret, moves[:taken])
            )
            script = script._replace(asides=roles.asides)
        if game.broke:
            raise Broke(game)
        asking, made = game.place in roles.guesses, tuple(moves[:taken])
        if asking and self._is_over(secret, made):  # one input() may serve every question
            asking = not asks(game.last_shown, "replay")
        return PlayedRound(game, self.difficulty, self.first, secret, made, asking, roles)

    def _guesses_taken(self, game: Game, roles: Roles) -> int:
        reads, turns = game.transcript.reads, game.turns[self.first : -1]
        others = (n for n, turn in enumerate(turns) if reads[turn].site not in roles.guesses)
        return next(others, len(turns))

    def _is_over(self, secret: int, moves: Sequence[Move]) -> bool:
        limit, numbers = self.difficulty.limit, self.difficulty.numbers
        counted = (isinstance(move, int) and move in numbers for move in moves)
        return secret in moves or (limit is not None and sum(counted) >= limit)

    def _situation(self, game: Game, secret: int, moves: Sequence[Move]) -> Situation:
        near = context.beside(self.difficulty, secret)
        miss = next((number for number in near if number not in moves), secret + 1)
        keys = {draw.key for draw in self.draws}
        return Situation(game, secret, miss, self._is_over(secret, moves), keys)


def find_stage(search: Search, roles: Roles, earlier_secret: int | None = None) -> Stage:
    """The stage at the read that the search starts from. Raises Broke if a guess breaks it."""
    start = search.context.player.play(search.script)
    moves = range(search.since + 1 if search.since else 0, start.moves)
    openings = frozenset(read.site for read in map(start.read, moves) if read)
    roles |= Roles(frozenset([start.place]), openings, asides=search.script.asides)
    search = replace(search, script=search.script._replace(asides=roles.asides))
    search, secret = _find_secret(search, earlier_secret)
    return Stage(search, roles, secret, earlier_secret)


def _find_secret(search: Search, earlier_secret: int | None) -> tuple[Search, int | None]:
    """The secret, and the search with whatever luck puts it well inside the range."""
    if search.probe().broke:
        raise Broke(search.probe())
    kept = [] if earlier_secret is None else [earlier_secret]
    secret = search.winner([*search.likely_secrets(), *kept])
    if secret is not None and secret in search.difficulty.numbers:
        return search, secret
    if (secret := search.any_winner()) is None:
        if search.since or not search.draws():
            return search, None
        # A draw may be far too wide. Lower luck brings its secret within reach.
        width = len(search.difficulty.numbers)
        widest = max(draw.size or 10 * width for draw in search.draws())
        luck = LUCK * width / max(widest, 2 * width)
        lower = replace(search, script=search.script._replace(luck=luck))
        return (search, None) if (secret := lower.any_winner()) is None else (lower, secret)
    # One of several draws by the same call lands anywhere, perhaps at the very end of the range.
    placed = {steer.key for steer in search.script.steers}
    loose = [draw for draw in search.deciding_draws(secret) if draw.key not in placed]
    steers = tuple(Steer(draw.key, LUCK, search.since) for draw in loose)
    centred = replace(search, script=steered(search.script, steers))
    moved = centred.winner(centred.likely_secrets())
    return (centred, moved) if moved in search.difficulty.numbers else (search, secret)
