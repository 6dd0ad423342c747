#include "debug/symbols/files/tables.h"

#include <stdlib.h>
#include <string.h>

size_t table_count_up_to(const void *items, size_t count, size_t item_size, uint32_t key)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        uint32_t found;
        memcpy(&found, (const char *)items + middle * item_size, sizeof found);
        if (found <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Heads and links count items from 1, so that 0 ends a chain.
static void link_item(HashIndex *index, size_t item)
{
    HashLink *link = &index->links.items[item];
    uint32_t *head = &index->heads[link->hash & (index->head_count - 1)];
    link->earlier = *head;
    *head = (uint32_t)item + 1;
}

void hash_index_add(HashIndex *index, uint32_t hash)
{
    if (index->links.count == index->head_count) {
        free(index->heads);
        index->head_count = MAX(4 * index->head_count, 64);
        index->heads = memory_allocate(index->head_count * sizeof *index->heads);
        for (size_t item = 0; item < index->links.count; item++)
            link_item(index, item);
    }
    TABLE_ADD(&index->links, (HashLink){.hash = hash});
    link_item(index, index->links.count - 1);
}

bool hash_index_next(const HashIndex *index, uint32_t hash, size_t *item)
{
    if (index->head_count == 0)
        return false;
    const HashLink *links = index->links.items;
    uint32_t next =
        *item == NO_ITEM ? index->heads[hash & (index->head_count - 1)] : links[*item].earlier;
    while (next && links[next - 1].hash != hash)
        next = links[next - 1].earlier;
    *item = (size_t)next - 1;
    return next != 0;
}

void hash_index_free(HashIndex *index)
{
    free(index->links.items);
    free(index->heads);
    *index = (HashIndex){0};
}

uint32_t hash_text(const char *text)
{
    uint64_t sum = 0;
    for (; *text; text++)
        sum = sum * 131 + (uint8_t)*text;
    return hash_number(sum);
}
