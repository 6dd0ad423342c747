; Ways to call and to return, for the shadow stack's tests.

	include	"effect.i"

	section	code

Start::	lea	CUSTOM,a6
	move.w	#$7fff,intena(a6)
	move.l	#Blank,$6c.w
	move.l	#Trap,$80.w
	bsr	Main
	rts

Main:	bsr	Outer
AfterOuter:
	bsr	ByJump
	move.l	d0,-(sp)
	bsr	AfterJump
	addq.l	#4,sp
CallDropper:
	bsr	Dropper
Dropped:
	bsr	AfterDrop
	bsr	Skipper
	dc.w	$4afc
	bsr	Computed
	bsr	Clearer
	move.w	#1000,d0
	bsr	Recurse
	bsr	Tasks
	trap	#0
	move.w	#$c020,intena(a6)
	bsr	Waiter
	move.w	#$7fff,intena(a6)
	lea	Message,a0
Logs:	move.l	a0,$bfff04
Logged:	bsr	Crasher
	rts

Outer:	moveq	#1,d1
CallInner:
	bsr	Inner
AfterInner:
	moveq	#3,d1
	rts

Inner:	moveq	#2,d1
InnerEnd:
	rts

ByJump:	move.l	(sp)+,a0
	jmp	(a0)

AfterJump:
	rts

Dropper: bsr	Drop
Drop0:	illegal

Drop:	addq.l	#8,sp
	bra	Dropped

AfterDrop:
	rts

Skipper: addq.l	#2,(sp)
	bsr	Skipped
	rts

Skipped: rts

Computed:
	pea	Target(pc)
	rts

Target:	bsr	Reached
	rts

Reached: rts

; A7 as a fast pointer, far from the stack.
Clearer: move.l	sp,a0
	lea	$70000,sp
	movem.l	d0-d7,-(sp)
	move.l	a0,sp
	bsr	Cleared
	rts

Cleared: rts

Recurse: lea	Stored,a1
	addq.l	#2,a1
	move.w	d0,-(a1)
	subq.w	#1,d0
	beq	Deepest
	bsr	Recurse
Deepest: rts

; Two tasks take turns, on stacks that touch.
Tasks:	move.l	sp,a3
	lea	StackA,sp
	move.l	#TaskB,StackB-4
	lea	StackB-4,a2
	bsr	TaskA
	move.l	a3,sp
	bsr	AfterTasks
	rts

AfterTasks:
	rts

TaskA:	bsr	WorkA
	rts

WorkA:	bsr	Switch
ResumedA:
	bsr	Switch
	rts

TaskB:	bsr	WorkB
	illegal

WorkB:	bsr	Switch
ResumedB:
	bsr	Switch
	illegal

Switch:	exg	a2,sp
	rts

Trap:	bsr	InTrap
	rte

InTrap:	rts

Waiter:	moveq	#0,d7
	move.w	#30000,d0
Wait:	dbf	d0,Wait
Waited:	rts

Blank:	bsr	Count
	move.w	#$20,intreq(a6)
	rte

Count:	addq.l	#1,d7
	rts

Crasher: move.l	#$12345678,d3
	lea	1.w,a1
Fault:	move.w	(a1),d3
	rts

Message: dc.b	"part two begins",10,0

	section	bss

	ds.b	256
StackB:	ds.b	256
StackA:	ds.b	4
Stored:	ds.w	1
