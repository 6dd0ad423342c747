#include "harness/sweep.h"

#include "debug/control/observers.h"
#include "harness/activity.h"
#include "os/progress.h"
#include "os/signals.h"
#include "util/text.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Sweep *sweep;
    PathList paths;
    const MachineOptions *machine;
    const SweepSettings *settings;
    SeedRange seeds;
    bool is_single;
    atomic_llong next;

    pthread_mutex_t standard_lock;
    Activity *standard; // once a seed has needed it

    pthread_mutex_t lock; // over the sweep and the rest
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
    return true;
}

// `activity` is NULL unless the frame is to be looked at.
static ocs_status run_frame(Worker *worker, Checker *checker, Activity *activity)
{
    ocs_machine *machine = worker->emulation->machine;
    ObserverGroup group = {0};
    if (checker)
        observer_group_add(&group, checker_observer(checker));
    if (activity)
        observer_group_add(&group, activity_observer(activity, machine));
    machine_observe(machine, observer_group_combine(&group));
    ocs_set_drawing(machine, activity);
    ocs_status status = emulation_run_frame(worker->emulation);
    machine_observe(machine, (Observer){0});
    if (activity)
        activity_end_frame(activity);
    return status;
}

static void run_checked(Worker *worker, Outcome *outcome, Activity *activity)
{
    Pool *pool = worker->pool;
    Emulation *emulation = worker->emulation;
    int64_t frames = pool->settings->frames, window = activity_window(frames);
    Checker *checker =
        checker_create(emulation, &worker->symbols, findings_add, &outcome->findings);
    GuestText log = {.stream = stdout};
    ocs_set_log(emulation->machine, pool->is_single ? guest_text_write : NULL, &log);
    while (outcome->status == OCS_RUNNING && emulation->frame < frames && !signals_interrupted()) {
        bool may_hang =
            outcome->seed && emulation->frame >= frames - window && activity_is_still(activity);
        outcome->status = run_frame(worker, checker, may_hang ? activity : NULL);
        if (pool->is_single)
            progress_update(&pool->progress, emulation->frame);
    }
    outcome->frames = emulation->frame;
    ocs_set_log(emulation->machine, NULL, NULL);
    checker_free(checker);
}

// ---- Hangs

static Activity *watch_standard_machine(Worker *worker)
{
    Activity *activity = memory_allocate(sizeof *activity);
    int64_t frames = worker->pool->settings->frames, drift = activity_drift(frames);
    int64_t from = frames - activity_window(frames) - drift;
    for (int64_t frame = 0; frame < frames + drift && !signals_interrupted(); frame++)
        run_frame(worker, NULL, frame >= from ? activity : NULL);
    return activity;
}

static bool judge_stillness(Worker *worker, Outcome *outcome, const Activity *activity)
{
    Pool *pool = worker->pool;
    symbols_follow(&worker->symbols, worker->emulation->machine);
    AddressText where = symbols_describe(&worker->symbols, activity->usual_pc);
    pthread_mutex_lock(&pool->standard_lock);
    if (!pool->standard && power_on(worker, 0))
        pool->standard = watch_standard_machine(worker);
    const Activity *standard = pool->standard;
    pthread_mutex_unlock(&pool->standard_lock);
    outcome->hangs = standard && activity_is_hang(activity, standard);
    if (outcome->hangs)
        error_set(&outcome->ending,
                  "the picture stands still for the last %" PRId64
                  " frames with the CPU at %s, unlike on the standard machine",
                  activity->frames, where.text);
    return standard;
}

// ---- One seed

static bool check_seed(Worker *worker, Outcome *outcome)
{
    if (!power_on(worker, outcome->seed))
        return false;
    Emulation *emulation = worker->emulation;
    Activity activity = {0};
    outcome->findings =
        (Findings){&worker->pool->settings->suppressions, .symbols = &worker->symbols};
    run_checked(worker, outcome, &activity);
    if (worker->pool->is_single)
        emulation_report_warning(emulation);
    if (outcome->status == OCS_UNUSABLE) {
        emulation_describe_status(emulation, &worker->error);
        return false;
    }
    error_set(&outcome->ending, "%s", ocs_status_text(emulation->machine));
    text_make_printable(outcome->ending.text);
    bool stands_still = activity.frames > 0 && activity_is_still(&activity);
    return outcome->status != OCS_RUNNING || !stands_still ||
           judge_stillness(worker, outcome, &activity);
}

bool outcome_is_faulty(const Outcome *outcome)
{
    return outcome->findings.count > 0 || outcome->hangs || outcome->status == OCS_CRASHED;
}

static void record(Pool *pool, Outcome *outcome)
{
    pthread_mutex_lock(&pool->lock);
    Sweep *sweep = pool->sweep;
    sweep->seeds_run++;
    sweep->suppressed += outcome->findings.suppressed;
    if (pool->is_single || outcome_is_faulty(outcome) || outcome->status == OCS_MISSING_CALL)
        LIST_APPEND(sweep, *outcome);
    if (!pool->is_single)
        progress_update(&pool->progress, sweep->seeds_run);
    pthread_mutex_unlock(&pool->lock);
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
    if (worker.emulation)
        symbols_add_program(&worker.symbols, &worker.emulation->program);
    bool ok = worker.emulation &&
              symbol_source_load(&pool->settings->symbols, &worker.symbols, &worker.error) &&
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
    struct stat status;
    for (size_t i = 0; i < paths.count; i++)
        if (stat(paths.items[i], &status) != 0 || !S_ISREG(status.st_mode))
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
                 .standard_lock = PTHREAD_MUTEX_INITIALIZER,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .error = error};
    int64_t ours = 0;
    for (int64_t index = 0; index < pool.seeds.count; index++)
        ours += shard_holds(settings->shard, index);
    pool.progress =
        is_single ? progress_start("frames", settings->frames) : progress_start("seeds", ours);
    jobs_run(can_be_read_again(paths) ? settings->jobs : 1, (size_t)ours, work, &pool);
    progress_clear(&pool.progress);
    sweep->seconds = seconds_now() - pool.progress.start;
    if (sweep->count > 0)
        qsort(sweep->items, sweep->count, sizeof *sweep->items, by_seed);
    free(pool.standard);
    return !pool.failed && (!signals_interrupted() || FAIL(error, "interrupted"));
}

void sweep_free(Sweep *sweep)
{
    for (size_t i = 0; i < sweep->count; i++)
        findings_free(&sweep->items[i].findings);
    free(sweep->items);
}
