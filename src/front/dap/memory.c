// Memory as bytes and as instructions.
#include "front/dap/adapter.h"

#include "debug/inspect/cpu.h"
#include "debug/inspect/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INSTRUCTIONS = 10000 };

json_t *reference_to(uint32_t address)
{
    return json_sprintf("0x%06X", address & ADDRESS_MASK);
}

bool parse_reference(const char *text, json_int_t offset, int64_t *address, Error *error)
{
    if (!parse_number(text, 0, UINT32_MAX, address, error))
        return FAIL(error, "'%.40s' is not an address", text);
    *address += offset;
    return true;
}

static bool take_reference(Request *request, int64_t *address)
{
    return parse_reference(text_at(request->arguments, "memoryReference"),
                           number_at(request->arguments, "offset"), address, request->error);
}

// ---- Bytes

static bool read_memory(Request *request)
{
    int64_t address, count = number_at(request->arguments, "count");
    if (!take_reference(request, &address))
        return false;
    if (count < 0)
        return FAIL(request->error, "\"count\" is negative");
    int64_t readable = address < 0 ? 0 : MAX(MIN(count, ADDRESS_SPACE - address), 0);
    int64_t unreadable = address < 0 ? MIN(count, -address) : count - readable;
    MemoryView view =
        view_memory(request->debugger, (MemoryRange){(uint32_t)address, (uint32_t)readable});
    StringBuilder data = {0};
    string_add_base64(&data, (Bytes){view.items, view.count});
    answer(request, OBJECT({"address", json_sprintf("0x%06llX", (long long)MAX(address, 0))},
                           {"data", json_string(data.text ? data.text : "")},
                           {"unreadableBytes", unreadable ? json_integer(unreadable) : NULL}));
    free(data.text);
    free(view.items);
    return true;
}

static bool write_memory(Request *request)
{
    int64_t address;
    Bytes bytes;
    if (!take_reference(request, &address))
        return false;
    if (address < 0 || address > ADDRESS_MASK)
        return FAIL(request->error, "addresses end at $FFFFFF");
    if (!bytes_from_base64(text_at(request->arguments, "data"), &bytes))
        return FAIL(request->error, "\"data\" is not in base 64");
    bool ok = bytes.size == 0 ||
              debugger_write_memory(request->debugger, (uint32_t)address, bytes, request->error);
    if (ok) {
        running_tell_edit(request->adapter);
        answer(request, OBJECT({"bytesWritten", json_integer((json_int_t)bytes.size)}));
    }
    bytes_free(&bytes);
    return ok;
}

// ---- Instructions

// Outside the address space, each instruction takes a word.
static int64_t next_address(const Debugger *debugger, int64_t address)
{
    if (address < 0 || address > ADDRESS_MASK)
        return address + 2;
    return address + 2LL * view_instruction(debugger, (uint32_t)address).word_count;
}

static int64_t previous_address(const Debugger *debugger, int64_t address)
{
    if (address <= 0 || address > ADDRESS_MASK)
        return address - 2;
    return instruction_before(debugger, (uint32_t)address);
}

static json_t *instruction_object(const Adapter *adapter, const InstructionView *view)
{
    char bytes[5 * MOST_INSTRUCTION_WORDS + 1] = "";
    for (unsigned i = 0; i < view->word_count; i++)
        APPEND(bytes, "%s%04X", i ? " " : "", view->words[i]);
    Error text;
    error_set(&text, "%s%s%s", view->text, view->notes[0] ? "  ; " : "", view->notes);
    bool has_label = view->at.symbol && view->at.offset == 0;
    json_t *object =
        OBJECT({"address", reference_to(view->at.address)},
               {"instructionBytes", json_string(bytes)}, {"instruction", json_of_text(text.text)},
               {"symbol", has_label ? json_of_text(view->at.symbol) : NULL});
    add_source(adapter, object, "location", &view->at);
    return object;
}

static json_t *filler(int64_t address)
{
    return OBJECT({"address", json_sprintf(address < 0 ? "-1" : "0x%llX", (long long)address)},
                  {"instruction", json_string("")}, {"presentationHint", json_string("invalid")});
}

static json_t *listing_row(const Request *request, int64_t address)
{
    if (address < 0 || address > ADDRESS_MASK)
        return filler(address);
    InstructionView view = view_instruction(request->debugger, (uint32_t)address);
    return instruction_object(request->adapter, &view);
}

// It goes outwards from the address, since a listing from further back may miss that.
static bool disassemble_code(Request *request)
{
    int64_t address, count = number_at(request->arguments, "instructionCount");
    int64_t skipped = number_at(request->arguments, "instructionOffset");
    if (!take_reference(request, &address))
        return false;
    if (count < 0 || count > MOST_INSTRUCTIONS || llabs(skipped) > MOST_INSTRUCTIONS)
        return FAIL(request->error, "from 0 to %d instructions can be listed or passed over",
                    MOST_INSTRUCTIONS);
    json_t *list = json_array();
    for (int64_t row = -1, at = address & ~1LL; row >= skipped; row--) {
        at = previous_address(request->debugger, at);
        if (row < skipped + count)
            json_array_insert_new(list, 0, listing_row(request, at));
    }
    for (int64_t row = 0, at = address & ~1LL; row < skipped + count; row++) {
        if (row >= skipped)
            json_array_append_new(list, listing_row(request, at));
        at = next_address(request->debugger, at);
    }
    return answer(request, OBJECT({"instructions", list}));
}

#define REFERENCE "memoryReference:s offset:i? "

const RequestKind memory_requests[] = {
    {"readMemory", read_memory, NEEDS_SESSION, REFERENCE "count:i", "ReadMemoryRequest"},
    {"writeMemory", write_memory, NEEDS_SESSION, REFERENCE "data:s", "WriteMemoryRequest"},
    {"disassemble", disassemble_code, NEEDS_SESSION,
     REFERENCE "instructionOffset:i? instructionCount:i", "DisassembleRequest"},
    {0},
};
