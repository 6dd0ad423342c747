// The two ends of the ROM image, the way in after a reset, and the ways out to other code.
#include "rom/glue.inc"

#define CIAA_PRA  0xBFE001
#define CIAA_DDRA 0xBFE201
#define EARLY_STACK 0x400

        .section .header, "ax"
        .word   0x1111                  // marks a 256K ROM
        jmp     cold_start              // at reset its address is also the first PC
        .long   0x0000FFFF
        .word   34, 5, 34, 2            // the versions of the system and of exec that it mimics
        .long   -1
        .asciz  "ocsemu built-in ROM"

        .org    0xD2                    // programs reboot by a jump to $FC00D2
        GLOBAL  cold_start
        move.w  #0x2700,sr
        lea     CUSTOM_BASE,a0
        move.w  #0x7FFF,d0
        move.w  d0,INTENA(a0)
        move.w  d0,INTREQ(a0)
        move.w  d0,DMACON(a0)
        move.b  #3,CIAA_DDRA
        move.b  #0,CIAA_PRA             // RAM in place of the ROM overlay; power light on
        lea     EARLY_STACK,sp

        jsr     take_cold_capture
        tst.l   d0
        beq.s   1f
        move.l  d0,a0
        move.l  SysBase.w,a6
        lea     1f(pc),a5
        jmp     (a0)

1:      lea     EARLY_STACK,sp
        jsr     exec_create             // gives the supervisor stack and sets the user stack
        move.l  d0,sp
        move.w  #0,sr
        jmp     boot

        .section .footer, "a"
        .long   0                       // no checksum: nothing verifies it
        .long   0x40000
        .word   24, 25, 26, 27, 28, 29, 30, 31  // read by the interrupt acknowledge cycle

        .text
        GLOBAL  host_call
        moveq   #0,d0
        move.w  6(sp),HOST_CALL_ADDRESS
        rts

        GLOBAL  return_zero
        moveq   #0,d0
        GLOBAL  do_nothing
        rts

// Called from a MISSING entry, whose description follows the call.
        GLOBAL  missing_call
        jsr     stop_at_missing_call

// Called from a LATER_ENTRY, whose two names follow the call. Keeps every register.
        GLOBAL  later_call
        movem.l d0/a0,-(sp)
        move.l  8(sp),a0
        addq.l  #8,8(sp)
        move.l  12(sp),-(sp)
        move.l  4(a0),-(sp)
        move.l  (a0),-(sp)
        pea     HOST_LATER_CALL
        bsr.s   host_call
        lea     16(sp),sp
        movem.l (sp)+,d0/a0
        rts

// uint32_t call_guest(const void *code, Registers *registers)
        GLOBAL  call_guest
        movem.l d2-d7/a2-a6,-(sp)
        pea     1f(pc)
        move.l  52(sp),-(sp)
        move.l  60(sp),a6
        movem.l (a6),d0-d2/a0-a6
        rts
1:      move.l  52(sp),a6
        movem.l d0-d2/a0-a3,(a6)
        movem.l (sp)+,d2-d7/a2-a6
        rts

// uint32_t start_program(const Launch *launch)
//
// The program finds its return address, its stack size and our stack pointer on its stack, as
// under the CLI. The few instructions after the hand-over are part of every user's timing, and
// must never change.
        GLOBAL  start_program
        movem.l d2-d7/a2-a6,-(sp)
        move.l  48(sp),a6
        movem.l (a6)+,a0-a4
        move.l  sp,a5
        move.l  a2,d0
        beq.s   1f
        move.l  a2,sp
1:      move.l  a5,-(sp)
        move.l  a3,-(sp)
        move.l  sp,(a4)
        pea     2f(pc)
        move.l  a0,-(sp)
        moveq   #0,d4
        moveq   #0,d5
        moveq   #0,d6
        moveq   #0,d7
        moveq   #0,d3
        tst.w   (a6)
        movem.l (a1),d0-d2/a0-a6
        beq.s   3f
        move.w  #0x4000,CUSTOM_BASE+INTENA
        move.w  #HOST_HAND_OVER,HOST_CALL_ADDRESS
        move.w  #0x0020,CUSTOM_BASE+INTREQ
        move.w  #0xC000,CUSTOM_BASE+INTENA
3:      rts
2:      move.l  4(sp),sp
        move.l  48(sp),a6
        move.l  4(a6),a6
        movem.l d0-d2/a0-a3,(a6)
        movem.l (sp)+,d2-d7/a2-a6
        rts

// void leave_program(int32_t code, void *exit)
        GLOBAL  leave_program
        move.l  4(sp),d0
        move.l  8(sp),sp
        bra.s   2b
