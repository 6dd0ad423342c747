#include "debug/symbols/files/assembly.h"

#include <ctype.h>
#include <string.h>

static AssemblyWord take_word(const char **text, const char *enders)
{
    *text += strspn(*text, " \t");
    AssemblyWord word = {*text, **text == '*' ? 0 : strcspn(*text, enders)};
    *text += word.length;
    return word;
}

AssemblyLine assembly_line(const char *text)
{
    AssemblyLine line = {0};
    const char *after = text;
    AssemblyWord first = take_word(&after, " \t:;=");
    if (first.text == text || *after == ':') {
        line.label = first;
        text = after + strspn(after, ":");
    }
    line.mnemonic = take_word(&text, " \t;");
    line.operands = take_word(&text, " \t;");
    AssemblyWord *name = &line.mnemonic;
    if (name->length > 2 && name->text[name->length - 2] == '.') {
        line.size = (char)tolower((unsigned char)name->text[name->length - 1]);
        name->length -= 2;
    }
    return line;
}

bool assembly_words_equal(AssemblyWord a, AssemblyWord b)
{
    for (size_t i = 0; a.length == b.length && i < a.length; i++)
        if (tolower((unsigned char)a.text[i]) != tolower((unsigned char)b.text[i]))
            return false;
    return a.length == b.length;
}

bool assembly_word_is(AssemblyWord word, const char *name)
{
    return assembly_words_equal(word, (AssemblyWord){name, strlen(name)});
}

// `names` has a space after each.
static bool is_one_of(AssemblyWord word, const char *names)
{
    for (size_t length; (length = strcspn(names, " ")) > 0; names += length + 1)
        if (assembly_words_equal(word, (AssemblyWord){names, length}))
            return true;
    return false;
}

AssemblyWord assembly_macro_defined(AssemblyLine line)
{
    if (!assembly_word_is(line.mnemonic, "macro"))
        return (AssemblyWord){0};
    return line.label.length ? line.label : line.operands;
}

bool assembly_defines_label(AssemblyLine line)
{
    return !(line.mnemonic.length && line.mnemonic.text[0] == '=') &&
           !is_one_of(line.mnemonic, "equ set equr reg rs so fo macro ");
}

bool assembly_makes_bytes(AssemblyLine line)
{
    return line.mnemonic.length > 0 && assembly_defines_label(line) &&
           !is_one_of(line.mnemonic,
                      "if ifd ifnd ifeq ifne ifgt ifge iflt ifle ifc ifnc ifb ifnb else elseif "
                      "endif endc endm endr rept even cnop section xdef xref rsreset rsset opt ");
}

unsigned assembly_data_unit(AssemblyLine line)
{
    if (!is_one_of(line.mnemonic, "dc ds dcb blk dx "))
        return 0;
    return line.size == 'b' ? 1 : (line.size == 'l' ? 4 : 2);
}
