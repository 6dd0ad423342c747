// A test runs frame by frame until each of its parts is over. Frames that no part looks at are not
// drawn, and the machine is observed only while a part needs that.
//
// A check of the whole run starts in run_frames, gets its hooks in prepare_machine, and adds its
// notes to the result before `judge`.
#include "harness/run.h"

#include "debug/control/observers.h"
#include "debug/hazards/findings.h"
#include "debug/hazards/liveness.h"
#include "debug/profile/program_place.h"
#include "debug/symbols/symbols.h"
#include "harness/blame.h"
#include "harness/goldens.h"
#include "harness/run_length.h"
#include "harness/step.h"
#include "os/progress.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Test test;
    Result *result;
    char *output_folder;
    Emulation *emulation;
    Step *steps, *steps_end;
    GuestLog log;
    InputScript given; // by the steps
    Symbols symbols;
    uint32_t loads; // when the symbols were last looked up
    MemoryMeter *meter;
    Profiler *profiler; // or NULL
    bool wants_coverage;
    Checker *checker; // or NULL
    Findings findings;
    ObserverGroup observers;
} Run;

// ---- Observing

static void look_up_symbols(Run *run)
{
    const ocs_machine *machine = run->emulation->machine;
    run->loads = program_place(machine).loads;
    symbols_follow(&run->symbols, machine);
    for (Step *step = run->steps; step < run->steps_end; step++) {
        const char *name = step->part->after_symbol;
        uint32_t address;
        step->address = NO_ADDRESS;
        if (name && symbols_find(&run->symbols, name, &address))
            step->address = address;
        else if (name)
            parse_number(name, 0, ADDRESS_MASK, &step->address, &(Error){0});
    }
}

static void observe_instruction(void *context)
{
    Run *run = context;
    ProgramPlace place = program_place(run->emulation->machine);
    if (symbols_notice(&run->symbols, run->emulation->machine, place.pc) ||
        place.loads != run->loads)
        look_up_symbols(run);
    for (Step *step = run->steps; step < run->steps_end; step++)
        step->symbol_reached |= step->address == place.pc && place.started;
}

static void observe_line(void *context)
{
    Run *run = context;
    for (Step *step = run->steps; step < run->steps_end; step++)
        if (step_counts(step, run->emulation->frame - 1, COUNT_BITPLANES))
            picture_rate_line(&step->rate, run->emulation->machine);
}

// Sound is mixed from the start, so that its filters are in the state in which a capture has them.
static void prepare_machine(Run *run, int64_t frame)
{
    ocs_machine *machine = run->emulation->machine;
    Observer observer = {.context = run};
    bool drawing = false, mixing = false, metering = false, profiling = run->wants_coverage;
    for (Step *step = run->steps; step < run->steps_end; step++) {
        drawing |= step_needs_drawing(step, frame);
        mixing |= step->part->sound && step->stage != OVER;
        profiling |= step->part->max_lines && step->stage != OVER;
        metering |= step_has_memory_budget(step);
        if (step->stage == WAITING && step->part->after_symbol)
            observer.instruction = observe_instruction;
        if (step_counts(step, frame, COUNT_BITPLANES))
            observer.line = observe_line;
    }
    ocs_set_drawing(machine, drawing);
    ocs_set_mixing(machine, mixing);
    run->observers = (ObserverGroup){0};
    if (observer.instruction || observer.line)
        observer_group_add(&run->observers, observer);
    if (metering)
        observer_group_add(&run->observers, memory_meter_observer(run->meter));
    if (run->checker)
        observer_group_add(&run->observers, checker_observer(run->checker));
    if (profiling)
        observer_group_add(&run->observers, profiler_observer(run->profiler));
    machine_observe(machine, observer_group_combine(&run->observers));
}

// ---- The run

static bool is_over(const Run *run)
{
    for (Step *step = run->steps; step < run->steps_end; step++)
        if (step->stage != OVER)
            return false;
    return true;
}

static ocs_status run_frame(Run *run)
{
    int64_t frame = run->emulation->frame;
    prepare_machine(run, frame);
    for (Step *step = run->steps; step < run->steps_end; step++)
        step_give_input(step, run->emulation, frame, &run->given);
    guest_log_begin_frame(&run->log);
    ocs_status status = emulation_run_frame(run->emulation);
    guest_log_end_frame(&run->log);
    MemoryReading memory = memory_meter_take_peak(run->meter);
    for (Step *step = run->steps; step < run->steps_end; step++)
        if (status == OCS_RUNNING || status == OCS_EXITED)
            step_look_at_frame(step, run->emulation->machine, &run->log, memory, frame);
    return status;
}

// A program may end once the test has seen all that it waited for, but it may never crash.
static void explain_stop(Run *run, ocs_status status)
{
    if (status == OCS_EXITED && is_over(run))
        return;
    Error line;
    emulation_describe_status(run->emulation, &line);
    result_add(run->result, status == OCS_UNUSABLE ? NOTE_ERROR : NOTE_FAILURE, NULL, line.text);
    for (Step *step = run->steps; step < run->steps_end; step++)
        if (step->stage != OVER && status != OCS_UNUSABLE)
            step_give_up(step, "before the program stopped");
}

static void start_check(Run *run)
{
    run->findings = (Findings){&run->test.suppressions, .symbols = &run->symbols};
    run->checker = checker_create(run->emulation, &run->symbols, findings_add, &run->findings);
}

static bool hangs(Run *run)
{
    Liveness liveness = liveness_probe(run->emulation, &run->symbols, 0, NULL);
    if (!liveness.hang)
        return false;
    Error line;
    liveness_describe(&liveness, liveness.hang, NULL, &line);
    result_add(run->result, NOTE_FAILURE, "check: hang", line.text);
    return true;
}

static void finish_check(Run *run, ocs_status status)
{
    for (size_t i = 0; i < run->findings.count; i++) {
        char *text = finding_describe(&run->findings.items[i], false);
        result_add(run->result, NOTE_FAILURE, "check", text);
        free(text);
    }
    if (status == OCS_EXITED && program_has_failed(run->emulation->machine))
        result_add(run->result, NOTE_FAILURE, "check: failed",
                   ocs_status_text(run->emulation->machine));
    else if (!(status == OCS_RUNNING && hangs(run)) && run->findings.count == 0)
        result_add(run->result, NOTE_PASS, "check", "no findings");
    findings_free(&run->findings);
    checker_free(run->checker);
}

static bool needs_profiler(const Run *run)
{
    bool needed = run->wants_coverage;
    for (Step *step = run->steps; step < run->steps_end; step++)
        needed |= step->part->max_lines > 0;
    return needed;
}

static void start_profile(Run *run)
{
    run->profiler = profiler_create(run->emulation->machine, &run->symbols, NULL, KEEP_SHARES);
    for (Step *step = run->steps; step < run->steps_end; step++)
        step->profiler = run->profiler;
}

// Tests in different folders may reach one source by different paths.
static void finish_profile(Run *run)
{
    Coverage *coverage = &run->result->coverage;
    machine_observe(run->emulation->machine, (Observer){0});
    if (run->wants_coverage)
        coverage_add(coverage, &run->profiler->tree);
    for (SourceCoverage *source = coverage->items; source < TABLE_END(coverage); source++) {
        char *real = source->is_found ? path_real(source->path) : NULL;
        if (real) {
            free(source->path);
            source->path = real;
        }
    }
    profiler_free(run->profiler);
}

static void run_frames(Run *run)
{
    if (run->test.check)
        start_check(run);
    run->meter = memory_meter_create(run->emulation->machine);
    for (Step *step = run->steps; step < run->steps_end; step++)
        step->peak.is_trackmo = !run->emulation->program.executable_path;
    guest_log_open(&run->log, run->emulation->machine);
    look_up_symbols(run);
    if (needs_profiler(run))
        start_profile(run);
    ocs_status status = OCS_RUNNING;
    while (status == OCS_RUNNING && !is_over(run) && !signals_interrupted())
        status = run_frame(run);
    Error line;
    if (status != OCS_RUNNING)
        explain_stop(run, status);
    if (status <= OCS_EXITED && is_over(run) && !run_has_begun(run->emulation, &line)) {
        result_add(run->result, NOTE_FAILURE, NULL, line.text);
        run->result->is_untested = true;
    }
    emulation_report_warning(run->emulation);
    run->result->log = guest_log_close(&run->log);
    run->result->frames = run->emulation->frame;
    ocs_set_log(run->emulation->machine, NULL, NULL);
    if (run->profiler)
        finish_profile(run);
    if (run->checker)
        finish_check(run, status);
    memory_meter_free(run->meter);
}

// ---- Setting up

static void create_steps(Run *run, bool update)
{
    const Test *test = &run->test;
    run->steps = run->steps_end = memory_allocate(test->parts.count * sizeof(Step));
    for (size_t i = 0; i < test->parts.count; i++) {
        const Part *part = &test->parts.items[i];
        *run->steps_end++ = step_start(test, part, run->result, run->output_folder, update);
    }
}

static bool blame_key(const Test *test, const char *key, Error *error)
{
    const IniEntry *entry = test_find_entry(test, NULL, key);
    return entry ? ini_blame(test->path, entry, error)
                 : FAIL(error, "%s: %s", test->path, error->text);
}

static bool load_symbols(Run *run, Error *error)
{
    const Test *test = &run->test;
    bool wanted = test->check || needs_profiler(run) || test->machine.symbols.file_count > 0;
    for (Step *step = run->steps; step < run->steps_end; step++)
        wanted |= step->part->after_symbol != NULL;
    return !wanted || symbols_add_inputs(&run->symbols, run->emulation, error) ||
           blame_key(test, "symbols", error);
}

static bool start_machine(Run *run, Error *error)
{
    const Test *test = &run->test;
    run->emulation = emulation_open(test->programs, &test->machine, error);
    if (!run->emulation)
        return blame_key(test, test->programs.count ? "program" : "rom", error);
    for (Step *step = run->steps; step < run->steps_end; step++)
        if (!emulation_check_swaps(run->emulation, &step->part->script, error))
            return ini_blame(test->path, step->part->heading, error);
    return load_symbols(run, error);
}

// The test's whole path is kept, so that tests of one name stay apart, but it cannot lead out.
static char *output_folder_of(const char *stem, const char *folder)
{
    if (!folder)
        return string_copy(stem);
    char *path = string_format("%s/%s/", folder, stem + strspn(stem, "/"));
    for (char *dots = path + strlen(folder); (dots = strstr(dots, "/../"));)
        dots[1] = dots[2] = '_';
    path[strlen(path) - 1] = '\0';
    return path;
}

static Verdict judge(const Run *run)
{
    Result *result = run->result;
    if (result_has(result, NOTE_ERROR))
        return VERDICT_ERROR;
    if (!is_over(run))
        return VERDICT_NOT_RUN;
    bool failed = result_has(result, NOTE_FAILURE);
    if (!run->test.expected_failure)
        return failed ? VERDICT_FAILED : VERDICT_PASSED;
    result->expected_failure = string_copy(run->test.expected_failure);
    if (failed && !result->is_untested)
        return VERDICT_FAILED_AS_EXPECTED;
    result_add(
        result, NOTE_FAILURE, NULL,
        failed ? "expect-failure covers a comparison that fails, and not one that cannot be made"
               : "it passed, but expect-failure says that it fails");
    return VERDICT_FAILED;
}

void run_test(Result *result, const RunSettings *settings)
{
    double start = seconds_now();
    Run run = {.result = result, .wants_coverage = settings->coverage};
    Error error;
    bool ok = test_read(&run.test, result->path, settings->defaults, &error);
    if (ok) {
        run.output_folder = output_folder_of(run.test.stem, settings->output_folder);
        create_steps(&run, settings->update);
        goldens_list_unused(&run.test, &result->unused_goldens);
    }
    if (ok && start_machine(&run, &error))
        run_frames(&run);
    else
        result_add(result, NOTE_ERROR, NULL, error.text);
    result->verdict = judge(&run);
    if (result->verdict == VERDICT_FAILED && result->wrong_pixel.found)
        blame_difference(result, &run.test, run.given, settings);
    result->seconds = seconds_now() - start;

    for (Step *step = run.steps; step < run.steps_end; step++)
        checkpoint_free(&step->checkpoint);
    free(run.steps);
    input_script_free(&run.given);
    free(run.output_folder);
    symbols_free(&run.symbols);
    emulation_close(run.emulation);
    test_free(&run.test);
}
