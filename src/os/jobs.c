#include "os/jobs.h"

#include "core/base/base.h"
#include "os/thread.h"
#include "util/memory.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

bool shard_parse(void *field, const char *text, Error *error)
{
    Shard *shard = field;
    char *count = string_copy(text), *number = string_next_field(&count, "/");
    bool ok = count && parse_number(count, 1, INT32_MAX, &shard->count, error) &&
              parse_number(number, 1, shard->count, &shard->number, error);
    free(number);
    return ok || FAIL(error, "'%s' is not K/N with K from 1 to N, such as 2/4", text);
}

bool shard_holds(Shard shard, int64_t index)
{
    return shard.count == 0 || index % shard.count + 1 == shard.number;
}

typedef struct {
    void *(*work)(void *context);
    void *context;
} Job;

static void do_job(void *context)
{
    const Job *job = context;
    job->work(job->context);
}

void jobs_run(int64_t jobs, size_t items, void *work(void *context), void *context)
{
    size_t wanted = MIN(jobs ? (size_t)jobs : thread_core_count(), items), started = 0;
    Thread **threads = memory_allocate(wanted * sizeof(Thread *));
    Job job = {work, context};
    while (started + 1 < wanted && (threads[started] = thread_start(do_job, &job)))
        started++;
    work(context);
    while (started > 0)
        thread_join(threads[--started]);
    free(threads);
}
