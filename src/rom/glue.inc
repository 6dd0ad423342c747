// Macros that make a library's function table, and the glue from its register arguments to C.
//
//     LIBRARY exec, "exec.library"
//     FUNCTION 198, AllocMem, d0, d1     // at -198; calls AllocMem(d0, d1)
//     PROCEDURE 210, FreeMem, a1, d0     // no result
//     ASSEMBLY 132, Forbid               // takes its registers itself
//     MISSING 222, AllocEntry FreeEntry  // consecutive; each stops the run and is named
//     LATER                              // version 34 ends here
//     END_LIBRARY
//
// Programs lean on scratch registers that Kickstart happens to keep, and branch on the flags
// without testing D0. So the glue changes no register but the result, and sets the flags by it.

#include "rom/host_calls.h"

#define CUSTOM_BASE 0xDFF000
#define DMACONR     0x002
#define INTENAR     0x01C
#define INTREQR     0x01E
#define DMACON      0x096
#define INTENA      0x09A
#define INTREQ      0x09C

        .macro  GLOBAL name
        .globl  \name
\name:
        .endm

// How the FUNCTIONs that follow finish.
        .set    flags_by_long, 0
        .set    copy_to_d1, 1           // as dos.library's, which were written in BCPL
        .set    flags_by_low_byte, 2    // where a floating-point number has its sign
        .set    flags_by_negative, 3
        .macro  RESULTS style
        .set    result_style, \style
        .endm

        .macro  LIBRARY prefix, name
        .text
9:      .asciz  "\name"
        .even
        .set    library_name, 9b
        .set    next_offset, 6
        .set    later, 0
        RESULTS flags_by_long
        .section .rodata
        GLOBAL  \prefix\()_functions
        .text
        .endm

        .macro  LATER
        .set    later, HOST_IS_LATER
        .endm

        .macro  END_LIBRARY
        .section .rodata
        .long   -1
        .text
        .endm

        .macro  TABLE_ENTRY code
        .section .rodata
        .long   \code
        .text
        .set    next_offset, next_offset + 6
        .endm

        .macro  MISSING_ENTRY name
8:      jsr     missing_call
        .long   library_name
        .word   next_offset + later
        .asciz  "\name"
        .even
        TABLE_ENTRY 8b
        .endm

// Private and reserved entries have no names.
        .macro  SKIP_TO offset
        .if     \offset < next_offset
        .error  "offset \offset is out of order"
        .endif
        .rept   (\offset - next_offset) / 6
        MISSING_ENTRY
        .endr
        .endm

        .macro  MISSING offset, names:vararg
        SKIP_TO \offset
        .irp    name, \names
        MISSING_ENTRY \name
        .endr
        .endm

        .macro  ASSEMBLY offset, code
        SKIP_TO \offset
        TABLE_ENTRY \code
        .endm

// A later function that the ROM has. ocsemu is told, and `code` is then jumped to. Without `code`
// it runs on into the glue that GLUE_FUNCTION or GLUE_PROCEDURE makes.
        .macro  LATER_ENTRY offset, name, code
        SKIP_TO \offset
6:      TABLE_ENTRY 6b
        move.w  #HOST_CALLED,HOST_CALL_ADDRESS
        jsr     later_call
        .long   library_name, 5f
        .ifnb   \code
        jmp     \code
        .endif
        .subsection 1
5:      .asciz  "\name"
        .even
        .subsection 0
        .endm

        .macro  PUSH_ARGUMENTS first, rest:vararg
        .ifnb   \first
        PUSH_ARGUMENTS \rest
        move.l  \first,-(sp)
        .set    pushed, pushed + 4
        .endif
        .endm

        .macro  CALL_C function, registers:vararg
        .set    pushed, 0
        PUSH_ARGUMENTS \registers
        jsr     \function
        .if     pushed
        lea     pushed(sp),sp
        .endif
        .endm

// Between these, calls ask little of the caller's stack: see call_with_room. No argument may be in
// A2 or A3.
        .set    frugal, 0
        .macro  BEGIN_FRUGAL
        .set    frugal, 1
        .endm
        .macro  END_FRUGAL
        .set    frugal, 0
        .endm

// Between these, and in frugal calls, ocsemu notes the caller, to name it if the call is misused.
        .set    noting, 0
        .macro  BEGIN_NOTING
        .set    noting, 1
        .endm
        .macro  END_NOTING
        .set    noting, 0
        .endm

        .macro  BEGIN_GLUE offset
        SKIP_TO \offset
7:      TABLE_ENTRY 7b
        .if     frugal || noting
        move.w  #HOST_CALLED,HOST_CALL_ADDRESS
        .endif
        .if     frugal
        jsr     call_with_room
        .endif
        .endm

        .macro  FUNCTION offset, function, registers:vararg
        BEGIN_GLUE \offset
        GLUE_FUNCTION \function, \registers
        .endm

        .macro  PROCEDURE offset, function, registers:vararg
        BEGIN_GLUE \offset
        GLUE_PROCEDURE \function, \registers
        .endm

        .macro  GLUE_FUNCTION function, registers:vararg
        movem.l d1/a0-a1,-(sp)
        CALL_C  \function, \registers
        movem.l (sp)+,d1/a0-a1
        .if     result_style == copy_to_d1
        move.l  d0,d1
        .elseif result_style == flags_by_low_byte
        tst.b   d0
        .elseif result_style == flags_by_negative
        moveq   #0,d1
        cmp.l   d0,d1
        .else
        tst.l   d0
        .endif
        rts
        .endm

        .macro  GLUE_PROCEDURE function, registers:vararg
        movem.l d0-d1/a0-a1,-(sp)
        CALL_C  \function, \registers
        movem.l (sp)+,d0-d1/a0-a1
        rts
        .endm

// Open, Close, Expunge and the reserved entry of a library that is never removed.
        .macro  STANDARD_ENTRIES
        FUNCTION 6, library_open, a6
        FUNCTION 12, library_close, a6
        ASSEMBLY 18, return_zero
        ASSEMBLY 24, return_zero
        .endm

        .macro  DEVICE_ENTRIES prefix
        PROCEDURE 6, \prefix\()_open, a1, d0
        FUNCTION 12, library_close, a6
        ASSEMBLY 18, return_zero
        ASSEMBLY 24, return_zero
        BEGIN_NOTING
        PROCEDURE 30, \prefix\()_begin_io, a1
        END_NOTING
        FUNCTION 36, \prefix\()_abort_io, a1
        .endm
