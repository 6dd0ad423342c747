#include "harness/sweep.h"

#include "debug/hazards/liveness.h"
#include "harness/run_length.h"
#include "os/progress.h"
#include "os/signals.h"
#include "os/thread.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// How a run ends, as far as two machines can be compared in it.
typedef struct {
    ocs_status status;
    int32_t return_code;
    int64_t frames;
    bool is_probed; // it was still running, and the rest includes the frames that the probe ran
    Liveness liveness;
} Fate;

typedef struct {
    Sweep *sweep;
    PathList paths;
    const MachineOptions *machine;
    const SweepSettings *settings;
    SeedRange seeds;
    bool is_single;
    atomic_llong next;

    Lock *standard_lock;
    bool knows_standard;
    Fate standard;

    Lock *lock;             // over the sweep and the rest
    uint32_t livelier_seed; // the lowest that shows the standard machine to hang, or 0
    bool warned, noted;
    Progress progress;
    Error *error;
    atomic_bool failed;
} Pool;

// A thread's copy of the program.
typedef struct {
    Pool *pool;
    MachineOptions options;
    Emulation *emulation;
    Symbols symbols;
    Error error;
} Worker;

// ---- One run

static bool power_on(Worker *worker, uint32_t seed)
{
    worker->options.seed = seed;
    if (!emulation_restart(worker->emulation, &worker->error))
        return false;
    ocs_set_mixing(worker->emulation->machine, false);
    ocs_set_drawing(worker->emulation->machine, false);
    return true;
}

static void run_frames(Worker *worker, Progress *progress)
{
    Emulation *emulation = worker->emulation;
    ocs_status status = OCS_RUNNING;
    RunLength length = {.frames = worker->pool->settings->frames};
    while (status == OCS_RUNNING && run_length_remains(&length, emulation)) {
        status = emulation_run_frame(emulation);
        if (progress)
            progress_update(progress, emulation->frame - length.loading);
    }
}

static void run_checked(Worker *worker, Outcome *outcome)
{
    Pool *pool = worker->pool;
    ocs_machine *machine = worker->emulation->machine;
    outcome->findings = (Findings){&pool->settings->suppressions, .symbols = &worker->symbols};
    Checker *checker =
        checker_create(worker->emulation, &worker->symbols, findings_add, &outcome->findings);
    GuestText log = {.stream = pool->settings->log};
    ocs_set_log(machine, pool->is_single && log.stream ? guest_text_write : NULL, &log);
    machine_observe(machine, checker_observer(checker));
    run_frames(worker, pool->is_single ? &pool->progress : NULL);
    machine_observe(machine, (Observer){0});
    ocs_set_log(machine, NULL, NULL);
    checker_free(checker);
}

// ---- How it ends

// How far loading and the like may move a seed's run against the standard machine's.
static int64_t drift(const Worker *worker, int64_t frames)
{
    enum { SPIN_UPS = 25 };
    bool uses_disks = worker->emulation->program.disks.count > 0 || worker->options.rom;
    return 2 + frames / 20 + (uses_disks ? SPIN_UPS : 0);
}

static Fate find_fate(Worker *worker, Outcome *outcome)
{
    static const Ending endings[] = {[OCS_EXITED] = ENDING_RETURNED,
                                     [OCS_CRASHED] = ENDING_CRASH,
                                     [OCS_MISSING_CALL] = ENDING_CUT_SHORT,
                                     [OCS_UNUSABLE] = ENDING_CUT_SHORT};
    Emulation *emulation = worker->emulation;
    Fate fate = {0};
    outcome->frames = emulation->frame;
    outcome->ending = endings[ocs_current_status(emulation->machine)];
    error_set(&outcome->why, "%s", ocs_status_text(emulation->machine));
    text_make_printable(outcome->why.text);
    bool is_compared = !worker->pool->is_single || worker->pool->machine->seed;
    fate.is_probed = !outcome->ending;
    if (fate.is_probed)
        fate.liveness = liveness_probe(emulation, &worker->symbols,
                                       is_compared ? drift(worker, emulation->frame) : 0,
                                       outcome->seed ? &worker->pool->standard.liveness : NULL);
    fate.status = ocs_current_status(emulation->machine);
    fate.return_code = ocs_return_code(emulation->machine);
    fate.frames = emulation->frame;
    return fate;
}

static void note_hang(Outcome *outcome, const Liveness *liveness, HangKind hang, const char *other)
{
    if (!hang || outcome->ending)
        return;
    outcome->ending = ENDING_HANG;
    liveness_describe(liveness, hang, other, &outcome->why);
}

static bool find_standard_fate(Worker *worker)
{
    Pool *pool = worker->pool;
    lock_take(pool->standard_lock);
    if (!pool->knows_standard && power_on(worker, 0)) {
        Outcome *outcome = &pool->sweep->standard;
        run_frames(worker, NULL);
        pool->standard = find_fate(worker, outcome);
        note_hang(outcome, &pool->standard.liveness, pool->standard.liveness.hang, NULL);
        pool->knows_standard = true;
    }
    bool ok = pool->knows_standard;
    lock_release(pool->standard_lock);
    return ok;
}

static bool returns_sooner(const Worker *worker, const Fate *first, const Fate *second)
{
    return first->status == OCS_EXITED && !first->is_probed &&
           first->frames + drift(worker, first->frames) < second->frames;
}

static void compare_returns(const Worker *worker, const Fate *fate, Outcome *outcome)
{
    const Fate *standard = &worker->pool->standard;
    bool both_return = fate->status == OCS_EXITED && standard->status == OCS_EXITED;
    if (outcome->ending > ENDING_RETURNED ||
        !(returns_sooner(worker, fate, standard) || returns_sooner(worker, standard, fate) ||
          (both_return && fate->return_code != standard->return_code)))
        return;
    Error ours = {"goes on"}, theirs = {"goes on"};
    if (fate->status == OCS_EXITED)
        error_set(&ours, "exits with return code %" PRId32, fate->return_code);
    if (standard->status == OCS_EXITED)
        error_set(&theirs, "exits in frame %" PRId64 " with return code %" PRId32,
                  standard->frames - 1, standard->return_code);
    outcome->ending = ENDING_DIFFERENT;
    error_set(&outcome->why, "the program %s, where on the standard machine it %s", ours.text,
              theirs.text);
}

// A seed that does more than the standard machine shows that one to hang.
static void judge_standard(Pool *pool, const Fate *fate, uint32_t seed)
{
    const Liveness *standard = &pool->standard.liveness;
    HangKind hang = liveness_compare(standard, &fate->liveness);
    lock_take(pool->lock);
    if ((hang == HANG_IDLE || hang == HANG_STILL) &&
        (!pool->livelier_seed || seed < pool->livelier_seed)) {
        Error other;
        error_set(&other, "seed %" PRIu32, seed);
        pool->livelier_seed = seed;
        pool->sweep->standard.ending = ENDING_NONE;
        note_hang(&pool->sweep->standard, standard, hang, other.text);
    }
    lock_release(pool->lock);
}

// ---- One seed

static void warn_once(Worker *worker)
{
    Pool *pool = worker->pool;
    lock_take(pool->lock);
    for (size_t i = 0; !pool->noted && i < worker->symbols.notes.count; i++)
        report("%s", worker->symbols.notes.items[i]);
    pool->noted = true;
    if (!pool->warned)
        emulation_report_warning(worker->emulation);
    pool->warned |= worker->emulation->warned;
    lock_release(pool->lock);
}

static bool check_seed(Worker *worker, Outcome *outcome)
{
    Pool *pool = worker->pool;
    if (((outcome->seed || !pool->is_single) && !find_standard_fate(worker)) ||
        !power_on(worker, outcome->seed))
        return false;
    run_checked(worker, outcome);
    warn_once(worker);
    if (ocs_current_status(worker->emulation->machine) == OCS_UNUSABLE) {
        emulation_describe_status(worker->emulation, &worker->error);
        return false;
    }
    if (ocs_current_status(worker->emulation->machine) <= OCS_EXITED && !signals_interrupted() &&
        !run_has_begun(worker->emulation, &worker->error))
        return false;
    Fate fate = find_fate(worker, outcome);
    note_hang(outcome, &fate.liveness, fate.liveness.hang, NULL);
    if (outcome->seed)
        compare_returns(worker, &fate, outcome);
    if (outcome->ending == ENDING_RETURNED && program_has_failed(worker->emulation->machine))
        outcome->ending = ENDING_FAILED;
    if (outcome->seed == 0)
        return true;
    note_hang(outcome, &fate.liveness, liveness_compare(&fate.liveness, &pool->standard.liveness),
              "the standard machine");
    judge_standard(pool, &fate, outcome->seed);
    return true;
}

bool outcome_is_faulty(const Outcome *outcome)
{
    return outcome->findings.count > 0 || outcome->ending >= ENDING_CRASH;
}

static bool is_clean(const Outcome *outcome)
{
    return outcome->findings.count == 0 && outcome->ending <= ENDING_RETURNED;
}

int64_t sweep_clean_seeds(const Sweep *sweep)
{
    int64_t clean = sweep->seeds_run;
    for (size_t i = 0; i < sweep->count; i++)
        clean -= !is_clean(&sweep->items[i]);
    return clean;
}

static void record(Pool *pool, Outcome *outcome)
{
    lock_take(pool->lock);
    Sweep *sweep = pool->sweep;
    sweep->seeds_run++;
    sweep->suppressed += outcome->findings.suppressed;
    if (pool->is_single || !is_clean(outcome))
        LIST_APPEND(sweep, *outcome);
    if (!pool->is_single)
        progress_update(&pool->progress, sweep->seeds_run);
    lock_release(pool->lock);
}

// It is told even if seed 0 is not in the range.
static void record_standard_hang(Pool *pool)
{
    Sweep *sweep = pool->sweep;
    if (pool->is_single || sweep->standard.ending != ENDING_HANG)
        return;
    for (Outcome *outcome = sweep->items; outcome < sweep->items + sweep->count; outcome++) {
        if (outcome->seed == 0) {
            outcome->ending = ENDING_HANG;
            outcome->why = sweep->standard.why;
            return;
        }
    }
    sweep->seeds_run += pool->seeds.first > 0 || !shard_holds(pool->settings->shard, 0);
    LIST_APPEND(sweep, sweep->standard);
}

// ---- All of them

static bool check_seeds(Worker *worker)
{
    Pool *pool = worker->pool;
    bool ok = true;
    for (int64_t index; ok && (index = pool->next++) < pool->seeds.count;) {
        if (signals_interrupted() || pool->failed)
            break;
        if (!shard_holds(pool->settings->shard, index))
            continue;
        Outcome outcome = {.seed = (uint32_t)(pool->seeds.first + index)};
        ok = check_seed(worker, &outcome);
        record(pool, &outcome);
    }
    return ok;
}

static void *work(void *context)
{
    Pool *pool = context;
    Worker worker = {.pool = pool, .options = *pool->machine};
    worker.emulation = emulation_open(pool->paths, &worker.options, &worker.error);
    bool ok = worker.emulation &&
              symbols_add_inputs(&worker.symbols, worker.emulation, &worker.error) &&
              check_seeds(&worker);
    if (!ok && !atomic_exchange(&pool->failed, true))
        *pool->error = worker.error;
    symbols_free(&worker.symbols);
    emulation_close(worker.emulation);
    return NULL;
}

// Each thread reads the program for itself, which a pipe does not allow.
static bool can_be_read_again(PathList paths)
{
    for (size_t i = 0; i < paths.count; i++)
        if (file_info(paths.items[i]).kind != ENTRY_FILE)
            return false;
    return true;
}

static int by_seed(const void *a, const void *b)
{
    uint32_t first = ((const Outcome *)a)->seed, second = ((const Outcome *)b)->seed;
    return (first > second) - (first < second);
}

bool sweep_run(Sweep *sweep, PathList paths, const MachineOptions *machine,
               const SweepSettings *settings, Error *error)
{
    *sweep = (Sweep){0};
    bool is_single = settings->seeds.count == 0;
    Pool pool = {.sweep = sweep,
                 .paths = paths,
                 .machine = machine,
                 .settings = settings,
                 .seeds = is_single ? (SeedRange){machine->seed, 1} : settings->seeds,
                 .is_single = is_single,
                 .standard_lock = lock_create(),
                 .lock = lock_create(),
                 .error = error};
    int64_t ours = 0;
    for (int64_t index = 0; index < pool.seeds.count; index++)
        ours += shard_holds(settings->shard, index);
    pool.progress =
        is_single ? progress_start("frames", settings->frames) : progress_start("seeds", ours);
    jobs_run(can_be_read_again(paths) ? settings->jobs : 1, (size_t)ours, work, &pool);
    progress_clear(&pool.progress);
    lock_free(pool.standard_lock);
    lock_free(pool.lock);
    sweep->seconds = seconds_now() - pool.progress.start;
    record_standard_hang(&pool);
    if (sweep->count > 0)
        qsort(sweep->items, sweep->count, sizeof *sweep->items, by_seed);
    return !pool.failed && (!signals_interrupted() || FAIL(error, "interrupted"));
}

void sweep_free(Sweep *sweep)
{
    for (size_t i = 0; i < sweep->count; i++)
        findings_free(&sweep->items[i].findings);
    free(sweep->items);
}
