"""Every limit on a program. A turn is the stretch between two reads."""

SOURCE_CHARACTERS = 200_000
STEPS_PER_TURN = 2_000_000  # a step is a pass of a loop, a call of a function or a caught error
STEPS_PER_RUN = 20_000_000
OUTPUT_PER_TURN = 200_000  # characters
OUTPUT_PER_RUN = 36_000_000
OUTPUT_KEPT_OF_FLOOD = 2_000
ASIDES_IN_A_ROW = 50
FRAMES = 1_000
MOST_FRAMES = 20_000  # as far as sys.setrecursionlimit() can raise FRAMES
LISTED_DRAWS = 8  # the first and the last so many, for each call and size in a turn
RECORDED_STEPS = 2_000

CPU_SECONDS_PER_TURN = 2
CPU_SECONDS_PER_RUN = 20
BLOCKED_SECONDS = 5  # asleep on something other than input() or time.sleep()

# Over a whole check. These depend on how many games we play, so reaching one is no fail.
# Outside a check, the first holds for each worker and the second for each reply.
CPU_SECONDS_IN_ALL = 45
SILENT_SECONDS = 100  # wall-clock time spent waiting for the worker: the last resort
WAITING_SECONDS_IN_ALL = 8  # asleep, as for BLOCKED_SECONDS
TRANSCRIPT_BYTES_IN_ALL = 100 * 2**20

MEMORY_BYTES = 512 * 2**20
FILES = 100
DISK_BYTES = 4 * 2**20  # in all of a game's files together
# What a sandbox enforces on a program that bypasses the engine's own count of those two.
FILE_SYSTEM_INODES = 4 * FILES
FILE_SYSTEM_BYTES = 2 * DISK_BYTES
DESCRIPTORS = FILES + 28
REPLY_BYTES = 160 * 2**20

LARGE_FILES = f"keep more than {DISK_BYTES // 2**20} MB in files"
NO_DISK_SPACE = "use more disk space than there is"
LONG_TURN = f"more than {STEPS_PER_TURN:,} steps without asking for anything"
SLOW_TURN = f"more than {CPU_SECONDS_PER_TURN} seconds of work without asking for anything"
SLOW_RUN = f"more than {CPU_SECONDS_PER_RUN} seconds of work in one game"
SLOW_IN_ALL = f"its games came to more than {CPU_SECONDS_IN_ALL} seconds of work"
LONG_WAITS = f"its games spent more than {WAITING_SECONDS_IN_ALL} seconds waiting for something"
LARGE_TRANSCRIPTS = f"its games came to more than {TRANSCRIPT_BYTES_IN_ALL // 2**20} MB to read"
