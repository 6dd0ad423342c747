MOVEQ_1	= $7001

Main:	lea	Patched(pc),a0
	move.w	#MOVEQ_1,d1
Culprit:
	move.w	d1,(a0)
	if	FAULT!=1
	nop
	nop
	endc
Patched:
	moveq	#0,d0
	bsr	Store
	bra	Done

; What follows an RTS is fetched too, but never run.
Store:	lea	Variable(pc),a0
	move.w	d1,(a0)
	rts
Variable:
	dc.w	0
