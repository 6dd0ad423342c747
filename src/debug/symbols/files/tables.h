// Lists and hash tables that stay quick with some hundred thousand entries.
#ifndef OCS_DEBUG_TABLES_H
#define OCS_DEBUG_TABLES_H

#include "core/base/base.h"
#include "util/memory.h"

#define TABLE_OF(Item)                                                                             \
    struct {                                                                                       \
        Item *items;                                                                               \
        size_t count;                                                                              \
    }

// As LIST_APPEND, but the room doubles. A table must grow in no other way.
#define TABLE_ADD(table, ...)                                                                      \
    do {                                                                                           \
        if (!(table)->items || ((table)->count & ((table)->count - 1)) == 0)                       \
            (table)->items = memory_resize((table)->items,                                         \
                                           MAX(2 * (table)->count, 1) * sizeof *(table)->items);   \
        (table)->items[(table)->count++] = (__VA_ARGS__);                                          \
    } while (0)

// An empty table's items may be NULL, to which nothing may be added.
#define TABLE_END(table) ((table)->count ? (table)->items + (table)->count : (table)->items)

#define TABLE_SORT(table, compare)                                                                 \
    ((table)->count > 1 ? qsort((table)->items, (table)->count, sizeof *(table)->items, compare)   \
                        : (void)0)

// For a table in order of a uint32_t that its items begin with: how many have one of at most `key`.
#define TABLE_COUNT_UP_TO(table, key)                                                              \
    table_count_up_to((table)->items, (table)->count, sizeof *(table)->items, key)

size_t table_count_up_to(const void *items, size_t count, size_t item_size, uint32_t key);

static inline int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

// Finds the items of a table by their hashes. All zero is empty.
typedef struct {
    uint32_t hash, earlier;
} HashLink;

typedef struct {
    TABLE_OF(HashLink) links;
    uint32_t *heads;
    size_t head_count;
} HashIndex;

// Enters the table's next item.
void hash_index_add(HashIndex *index, uint32_t hash);

// Visits the items with that hash, newest first: `for (size_t i = NO_ITEM; hash_index_next(...);)`
#define NO_ITEM SIZE_MAX
bool hash_index_next(const HashIndex *index, uint32_t hash, size_t *item);
void hash_index_free(HashIndex *index);

uint32_t hash_text(const char *text);

static inline uint32_t hash_number(uint64_t number)
{
    return (uint32_t)((number ^ number >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

#endif
