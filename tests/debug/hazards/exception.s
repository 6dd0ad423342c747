TRAP_0_VECTOR	= $80

Main:	move.l	#Handler,TRAP_0_VECTOR.w
	trap	#0			; it has a handler, so it is meant
	lea	Main(pc),a0
	moveq	#0,d0
	moveq	#0,d1
Culprit:
	if	FAULT==1
	move.w	1(a0),d0
	endc
	if	FAULT==2
	divu	d1,d0
	endc
	if	FAULT==3
	move.w	#$2700,sr
	endc
	bra	Done

Handler:
	rte
