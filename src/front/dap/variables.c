// Scopes, variables and expressions. Their numbers are as in a source: decimal without a prefix.
#include "front/dap/adapter.h"

#include "debug/inspect/registers.h"
#include "debug/inspect/tree.h"
#include "debug/inspect/variables.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHILDREN = 10000, MOST_TREE_DEPTH = 4, MOST_HANDLES = 1 << 18 };

struct Handle {
    enum { OF_LOCALS, OF_GLOBALS, OF_VALUE, OF_CHIP } kind;
    json_int_t frame;

    Value value;
    char expression[200]; // that gives the value, or ""

    Chip chip;
    size_t path[MOST_TREE_DEPTH], depth; // in its tree
};

// A handle's children as they are now: a branch, a list, or those of its value.
typedef struct {
    Handle handle;
    FrameState state;
    Scope scope;
    ValueTree tree;
    const ValueTree *branch;
    ValueList values;
    size_t count;
} Children;

// ---- Handles

void handles_forget(Adapter *adapter)
{
    Session *session = adapter->session;
    adapter->first_handle =
        (adapter->first_handle - 1 + (json_int_t)session->handles.count) % (1 << 30) + 1;
    free(session->handles.items);
    session->handles.items = NULL;
    session->handles.count = 0;
}

static json_t *add_handle(Adapter *adapter, const Handle *handle)
{
    if (adapter->session->handles.count == MOST_HANDLES)
        handles_forget(adapter);
    LIST_APPEND(&adapter->session->handles, *handle);
    return json_integer(adapter->first_handle + (json_int_t)adapter->session->handles.count - 1);
}

// They must be closed if it is true.
static bool open_children(Request *request, Children *children)
{
    json_int_t reference = number_at(request->arguments, "variablesReference");
    json_int_t index = reference - request->adapter->first_handle;
    if (index < 0 || index >= (json_int_t)request->session->handles.count)
        return FAIL(request->error, "variablesReference %lld is not from this stop",
                    (long long)reference);
    *children = (Children){.handle = request->session->handles.items[index]};
    const Handle *handle = &children->handle;
    if (!frame_scope(request, handle->frame, &children->state, &children->scope))
        return false;
    if (handle->kind == OF_VALUE) {
        children->count = value_child_count(children->scope, &handle->value);
    } else if (handle->kind == OF_CHIP) {
        children->tree = view_chip(request->debugger, handle->chip);
        const ValueTree *branch = &children->tree;
        for (size_t i = 0; branch && i < handle->depth; i++)
            branch = handle->path[i] < branch->count ? &branch->items[handle->path[i]] : NULL;
        children->branch = branch;
        children->count = branch ? branch->count : 0;
    } else {
        children->values =
            (handle->kind == OF_LOCALS ? values_local : values_global)(children->scope);
        children->count = children->values.count;
    }
    return true;
}

static void close_children(Children *children)
{
    value_tree_free(&children->tree);
    free(children->values.items);
}

static Value value_at(const Children *children, size_t index)
{
    return children->handle.kind == OF_VALUE
               ? value_child(children->scope, &children->handle.value, (uint32_t)index)
               : children->values.items[index];
}

static bool find_child(Request *request, const Children *children, size_t *index)
{
    const char *name = text_at(request->arguments, "name");
    size_t first = name[0] == '[' ? (size_t)strtoull(name + 1, NULL, 10) : 0;
    for (*index = first; *index < children->count && *index - first < MOST_CHILDREN; ++*index)
        if (children->branch ? strcmp(children->branch->items[*index].name, name) == 0
                             : strcmp(value_at(children, *index).name, name) == 0)
            return true;
    return FAIL(request->error, "there is no variable called '%.60s' here", name);
}

// ---- As JSON

static json_t *value_json(Adapter *adapter, Scope scope, const Handle *handle, const char *key)
{
    const Value *value = &handle->value;
    uint32_t count = value_child_count(scope, value), address = value->address;
    bool is_array = count > 0 && value_child(scope, value, 0).name[0] == '[';
    bool is_in_memory = value_is_pointer(value) ? value_number(scope, value, &address, &(Error){0})
                                                : value->home == HOME_MEMORY;
    return OBJECT({key, json_of_text(value_text(scope, value).text)},
                  {"type", json_of_text(value_type_text(value).text)},
                  {"variablesReference", count ? add_handle(adapter, handle) : json_integer(0)},
                  {"indexedVariables", is_array ? json_integer(MIN(count, INT32_MAX)) : NULL},
                  {"memoryReference", is_in_memory ? reference_to(address) : NULL});
}

static void name_child(Handle *child, const Handle *parent)
{
    const char *name = child->value.name, *outer = parent->expression;
    if (parent->kind != OF_VALUE)
        APPEND(child->expression, "%s", name);
    else if (!outer[0] || strlen(outer) + strlen(name) + 4 > sizeof child->expression)
        return;
    else if (name[0] == '*')
        APPEND(child->expression, "(*%s)", outer);
    else if (name[0] && name[0] != '<' && name[0] != '(')
        APPEND(child->expression, "%s%s%s", outer, name[0] == '[' ? "" : ".", name);
    else
        APPEND(child->expression, "%s", outer);
}

static json_t *branch_json(Adapter *adapter, const Children *children, size_t index)
{
    const ValueTree *branch = &children->branch->items[index];
    Handle child = children->handle;
    bool opens = branch->count > 0 && child.depth < MOST_TREE_DEPTH;
    if (opens)
        child.path[child.depth++] = index;
    bool is_name = branch->set_as[0] && !strchr(branch->set_as, '.');
    bool may_point = branch->is_address || (child.chip == CHIP_CPU && branch->name[0] == 'D');
    return OBJECT({"name", json_of_text(branch->name)},
                  {"value", json_of_text(branch->text + strspn(branch->text, " "))},
                  {"variablesReference", opens ? add_handle(adapter, &child) : json_integer(0)},
                  {"evaluateName", is_name ? json_string(branch->set_as) : NULL},
                  {"memoryReference", may_point ? reference_to(branch->number) : NULL},
                  {"presentationHint",
                   branch->set_as[0] ? NULL : json_pack("{s[s]}", "attributes", "readOnly")});
}

static json_t *child_json(Adapter *adapter, const Children *children, size_t index)
{
    if (children->branch)
        return branch_json(adapter, children, index);
    Handle child = {OF_VALUE, children->handle.frame, .value = value_at(children, index)};
    name_child(&child, &children->handle);
    json_t *object = value_json(adapter, children->scope, &child, "value");
    json_object_update_new(
        object,
        OBJECT({"name", json_of_text(child.value.name)},
               {"evaluateName", child.expression[0] ? json_of_text(child.expression) : NULL}));
    return object;
}

// ---- Requests

static void add_scope(Request *request, json_t *list, const char *name, Handle handle)
{
    bool is_cpu = handle.kind == OF_CHIP && handle.chip == CHIP_CPU;
    const char *hint = is_cpu ? "registers" : handle.kind == OF_LOCALS ? "locals" : NULL;
    handle.frame = number_at(request->arguments, "frameId");
    json_array_append_new(list,
                          OBJECT({"name", json_string(name)}, {"expensive", json_false()},
                                 {"presentationHint", hint ? json_string(hint) : NULL},
                                 {"variablesReference", add_handle(request->adapter, &handle)}));
}

// An editor opens the first, which is therefore the thread's own.
static bool scopes(Request *request)
{
    static const Chip own_chips[UNIT_COUNT] = {CHIP_CPU, CHIP_COPPER, CHIP_BLITTER};
    json_int_t frame = number_at(request->arguments, "frameId");
    FrameState state;
    Scope scope;
    if (!frame_scope(request, frame, &state, &scope))
        return false;
    Chip own = own_chips[unit_of_frame(frame)];
    json_t *list = json_array();
    ValueList locals = values_local(scope);
    if (own == CHIP_CPU && locals.count > 0)
        add_scope(request, list, "Locals", (Handle){.kind = OF_LOCALS});
    free(locals.items);
    add_scope(request, list, chip_name(own), (Handle){OF_CHIP, .chip = own});
    add_scope(request, list, "Globals", (Handle){.kind = OF_GLOBALS});
    for (Chip chip = 0; chip < CHIP_COUNT; chip++)
        if (chip != own)
            add_scope(request, list, chip_name(chip), (Handle){OF_CHIP, .chip = chip});
    return answer(request, OBJECT({"scopes", list}));
}

static bool variables(Request *request)
{
    Children children;
    if (!open_children(request, &children))
        return false;
    const char *filter = text_at(request->arguments, "filter");
    bool is_array = children.handle.kind == OF_VALUE && children.count > 0 &&
                    value_at(&children, 0).name[0] == '[';
    json_int_t first = MAX(number_at(request->arguments, "start"), 0);
    json_int_t count = number_at(request->arguments, "count");
    count = count > 0 ? MIN(count, MOST_CHILDREN) : MOST_CHILDREN;
    if (filter && is_array != (strcmp(filter, "indexed") == 0))
        count = 0;
    json_t *list = json_array();
    for (json_int_t i = first; i < MIN(first + count, (json_int_t)children.count); i++)
        json_array_append_new(list, child_json(request->adapter, &children, (size_t)i));
    close_children(&children);
    return answer(request, OBJECT({"variables", list}));
}

// An editor offers the value as it was shown, in which a name or a remark may follow the number.
static bool take_new_value(Request *request, Scope scope, uint32_t *number)
{
    const char *text = text_at(request->arguments, "value");
    if (expression_number(scope, text, DECIMAL, number, request->error))
        return true;
    size_t length = strcspn(text, " ");
    char *first = string_slice(text, length);
    bool is_remark = text[length] && !strchr("+-*/&|^%", text[length + 1]);
    bool ok = is_remark && expression_number(scope, first, DECIMAL, number, &(Error){0});
    free(first);
    return ok;
}

static bool set_child(Request *request, const Children *children, size_t index)
{
    uint32_t number;
    if (!take_new_value(request, children->scope, &number))
        return false;
    if (!children->branch) {
        Value value = value_at(children, index);
        return debugger_set_value(request->debugger, children->scope, &value, number,
                                  request->error);
    }
    const ValueTree *branch = &children->branch->items[index];
    return branch->set_as[0]
               ? debugger_set_register(request->debugger, branch->set_as, number, request->error)
               : FAIL(request->error, "%s cannot be set", branch->name);
}

static bool set_variable(Request *request)
{
    Children children;
    size_t index;
    if (!open_children(request, &children))
        return false;
    bool ok = find_child(request, &children, &index) && set_child(request, &children, index);
    close_children(&children);
    if (!ok)
        return false;
    running_tell_edit(request->adapter);
    if (!open_children(request, &children))
        return false;
    if (find_child(request, &children, &index))
        answer(request, child_json(request->adapter, &children, index));
    close_children(&children);
    return request->body;
}

static bool show_expression(Request *request, const char *expression, const char *key)
{
    Handle handle = {.kind = OF_VALUE, .frame = number_at(request->arguments, "frameId")};
    FrameState state;
    Scope scope;
    if (!frame_scope(request, handle.frame, &state, &scope) ||
        !expression_value(scope, expression, DECIMAL, &handle.value, request->error))
        return false;
    if (strlen(expression) + 2 < sizeof handle.expression)
        APPEND(handle.expression, strpbrk(expression, " +-*&") ? "(%s)" : "%s", expression);
    json_t *body = value_json(request->adapter, scope, &handle, key);
    json_object_set_new(body, key,
                        json_of_text(expression_text(scope, expression, &handle.value).text));
    uint32_t number;
    if (!handle.value.file && value_number(scope, &handle.value, &number, request->error)) {
        json_object_set_new(body, "memoryReference", reference_to(number));
        json_object_del(body, "type");
    }
    return answer(request, body);
}

bool evaluate_expression(Request *request, const char *expression)
{
    return show_expression(request, expression, "result");
}

static bool set_expression(Request *request)
{
    const char *expression = text_at(request->arguments, "expression");
    FrameState state;
    Scope scope;
    uint32_t number;
    if (!frame_scope(request, number_at(request->arguments, "frameId"), &state, &scope) ||
        !take_new_value(request, scope, &number) ||
        !debugger_assign(request->debugger, scope, expression, number, request->error))
        return false;
    running_tell_edit(request->adapter);
    // A register's field can be set, but is no expression.
    return show_expression(request, expression, "value") ||
           answer(request, OBJECT({"value", json_sprintf("$%X %u", number, number)}));
}

// ---- What a data breakpoint would watch

static bool range_of_child(Request *request, const Children *children, MemoryRange *range)
{
    size_t index;
    if (!find_child(request, children, &index))
        return false;
    const char *name = text_at(request->arguments, "name");
    if (children->branch && (custom_register_named(name) >= 0 || custom_pointer_named(name) >= 0))
        return expression_range(children->scope, name, DECIMAL, range, request->error);
    Value value = children->branch ? (Value){0} : value_at(children, index);
    *range = (MemoryRange){value.address, MAX(value.size, 1)};
    return value.home == HOME_MEMORY || FAIL(request->error, "%s is not in memory", name);
}

static bool find_range(Request *request, MemoryRange *range)
{
    Children children;
    if (!number_at(request->arguments, "variablesReference"))
        return frame_scope(request, number_at(request->arguments, "frameId"), &children.state,
                           &children.scope) &&
               expression_range(children.scope, text_at(request->arguments, "name"), DECIMAL, range,
                                request->error);
    if (!open_children(request, &children))
        return false;
    bool ok = range_of_child(request, &children, range);
    close_children(&children);
    return ok;
}

// By its label if it has one, so that the breakpoint holds in the next build.
static bool data_breakpoint_info(Request *request)
{
    MemoryRange range;
    if (!find_range(request, &range))
        return answer(request, OBJECT({"dataId", json_null()},
                                      {"description", json_of_text(request->error->text)}));
    json_int_t bytes = number_at(request->arguments, "bytes");
    range = (MemoryRange){range.address & ADDRESS_MASK, bytes > 0 ? (uint32_t)bytes : range.length};
    Scope scope = debugger_scope(request->debugger);
    AddressText label = symbols_name(scope.symbols, range.address);
    uint32_t found;
    bool is_named = expression_evaluate(scope, label.text, DECIMAL, &found, &(Error){0}) &&
                    found == range.address;
    Error id, description;
    error_set(&id, is_named ? "%u@%s" : "%u@%.0s$%X", range.length, label.text, range.address);
    error_set(&description, "%s (%u bytes at $%06X)", text_at(request->arguments, "name"),
              range.length, range.address);
    return answer(
        request,
        OBJECT({"dataId", json_of_text(id.text)}, {"description", json_of_text(description.text)},
               {"accessTypes", json_pack("[sss]", "write", "read", "readWrite")},
               {"canPersist", json_boolean(is_named || custom_register_at(range.address))}));
}

const RequestKind variable_requests[] = {
    {"scopes", scopes, NEEDS_SESSION, "frameId:i", NULL},
    {"variables", variables, NEEDS_SESSION, "variablesReference:i filter:s? start:i? count:i?",
     NULL},
    {"setVariable", set_variable, NEEDS_SESSION, "variablesReference:i name:s value:s",
     "SetVariable"},
    {"setExpression", set_expression, NEEDS_SESSION, "expression:s value:s frameId:i?",
     "SetExpression"},
    {"dataBreakpointInfo", data_breakpoint_info, NEEDS_SESSION,
     "name:s variablesReference:i? frameId:i? bytes:i?", "DataBreakpointBytes"},
    {0},
};
