#include "os/jobs.h"

#include "core/base/base.h"
#include "util/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

bool shard_parse(void *field, const char *text, Error *error)
{
    Shard *shard = field;
    char *count = string_copy(text), *number = strsep(&count, "/");
    bool ok = count && parse_number(count, 1, INT32_MAX, &shard->count, error) &&
              parse_number(number, 1, shard->count, &shard->number, error);
    free(number);
    return ok || FAIL(error, "'%s' is not K/N with K from 1 to N, such as 2/4", text);
}

bool shard_holds(Shard shard, int64_t index)
{
    return shard.count == 0 || index % shard.count + 1 == shard.number;
}

static int64_t core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void jobs_run(int64_t jobs, size_t items, void *work(void *context), void *context)
{
    size_t wanted = MIN((size_t)(jobs ? jobs : core_count()), items), started = 0;
    pthread_t *threads = memory_allocate(wanted * sizeof *threads);
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, context) == 0)
        started++;
    work(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);
}
