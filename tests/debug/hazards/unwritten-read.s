; The block is one that the system has used and freed while it started the program.
Main:	move.l	4.w,a6
	moveq	#64,d0
	moveq	#0,d1
	jsr	_LVOAllocMem(a6)
	move.l	d0,a0
	clr.l	16(a0)			; CLR reads first, and MOVEM a word too many: neither is a use
	movem.l	16(a0),d0
	if	FAULT==1
Culprit:
	else
	clr.w	32(a0)
	endc
	addq.w	#1,32(a0)
	bra	Done
