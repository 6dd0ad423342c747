#include "debug/inspect/variables.h"

#include "debug/inspect/registers.h"

ValueText expression_text(Scope scope, const char *expression, const Value *value)
{
    uint32_t number;
    if (value->file || !value_number(scope, value, &number, &(Error){0}))
        return value_text(scope, value);
    ValueText shown = {""};
    APPEND(shown.text, value->is_signed ? "$%X %d" : "$%X %u", number, number);
    Value data;
    if (expression_label_value(scope, expression, &data))
        APPEND(shown.text, " (%s there: %s)", value_type_text(&data).text,
               value_text(scope, &data).text);
    return shown;
}

bool expression_range(Scope scope, const char *expression, Radix radix, MemoryRange *range,
                      Error *error)
{
    int reg = custom_register_named(expression), pointer = custom_pointer_named(expression);
    if (reg >= 0 || pointer >= 0) {
        *range = (MemoryRange){CUSTOM_START + MAX(reg, pointer), reg >= 0 ? 2 : 4};
        return true;
    }
    uint32_t size = expression_size(scope, expression);
    range->length = size ? size : 2;
    return expression_evaluate(scope, expression, radix, &range->address, error);
}

bool debugger_set_value(Debugger *debugger, Scope scope, const Value *value, uint32_t number,
                        Error *error)
{
    ValueWrite write;
    if (!value_plan_write(scope, value, number, &write, error))
        return false;
    if (write.is_register)
        return debugger_edit(debugger,
                             (Edit){.kind = EDIT_CPU_REGISTER,
                                    .target = write.address,
                                    .value = (uint32_t)write.bits},
                             error);
    uint8_t bytes[sizeof write.bits];
    store_be32(bytes, (uint32_t)(write.bits >> 32));
    store_be32(bytes + 4, (uint32_t)write.bits);
    return debugger_write_memory(debugger, write.address,
                                 (Bytes){bytes + sizeof bytes - write.size, write.size}, error);
}

bool debugger_assign(Debugger *debugger, Scope scope, const char *expression, uint32_t number,
                     Error *error)
{
    Value value;
    bool is_variable = expression_label_value(scope, expression, &value) ||
                       (expression_value(scope, expression, DECIMAL, &value, error) &&
                        (value.file || value.home == HOME_MEMORY));
    return is_variable ? debugger_set_value(debugger, scope, &value, number, error)
                       : debugger_set_register(debugger, expression, number, error);
}
