#include "debug/hazards/suppressions.h"

#include "formats/ini_file.h"
#include "util/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool parse_addresses(Suppression *suppression, char *text, Error *error)
{
    const char *start = string_next_field(&text, "-");
    int64_t first, last;
    if (!parse_number(start, 0, ADDRESS_MASK, &first, error) ||
        !parse_number(text ? text : start, first, ADDRESS_MASK, &last, error))
        return false;
    suppression->first = (uint32_t)first;
    suppression->last = (uint32_t)last;
    return true;
}

static bool parse_place(Suppression *suppression, char *text, Error *error)
{
    if (text[0] == '$' || isdigit((uint8_t)text[0]))
        return parse_addresses(suppression, text, error);
    if (!text[0] || strpbrk(text, " \t"))
        return FAIL(error, "'%s' is not a symbol, an address or a range of addresses", text);
    suppression->symbol = string_copy(text);
    return true;
}

bool suppressions_parse(void *field, const char *text, Error *error)
{
    Suppression suppression = {.last = ADDRESS_MASK};
    char *place = string_copy(text), *name = string_next_field(&place, "@");
    bool ok = hazard_named(name, &suppression.kind, error) &&
              (!place || parse_place(&suppression, place, error));
    free(name);
    if (ok)
        LIST_APPEND((Suppressions *)field, suppression);
    return ok;
}

static bool add_with_reason(void *field, const char *text, const char *reason, Error *error)
{
    if (reason && reason[strspn(reason, " \t")] == '@')
        return FAIL(error, "a place follows its name without a space, as in '%s@Label'", text);
    return suppressions_parse(field, text, error) &&
           ((reason && reason[0]) || FAIL(error, "it needs a reason after '%s'", text));
}

bool suppressions_parse_with_reason(void *field, const char *text, Error *error)
{
    char *reason = string_copy(text), *name = string_next_field(&reason, " \t");
    bool ok = add_with_reason(field, name, reason, error);
    free(name);
    return ok;
}

bool suppressions_parse_file(void *field, const char *text, Error *error)
{
    IniFile file = {0};
    const char *path;
    bool ok = option_parse_path(&path, text, error) && ini_file_read(&file, path, error);
    for (size_t i = 0; ok && i < file.count; i++) {
        const IniEntry *entry = &file.items[i];
        ok = !entry->key || add_with_reason(field, entry->key, entry->value, error) ||
             ini_blame(path, entry, error);
    }
    ini_file_free(&file);
    return ok;
}

// C compilers put an underscore in front of a name.
static bool covers(const Suppression *suppression, uint32_t address, const Symbols *symbols)
{
    if (!suppression->symbol)
        return address >= suppression->first && address <= suppression->last;
    const char *name = symbols_locate(symbols, address).symbol;
    return name && (string_matches(suppression->symbol, name) ||
                    (name[0] == '_' && string_matches(suppression->symbol, name + 1)));
}

bool suppressions_cover(const Suppressions *list, const Hazard *hazard, const Symbols *symbols)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind == hazard->kind &&
            (covers(&list->items[i], hazard->culprit.pc, symbols) ||
             covers(&list->items[i], hazard->address, symbols)))
            return true;
    return false;
}

void suppressions_free(Suppressions *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].symbol);
    free(list->items);
    *list = (Suppressions){0};
}
