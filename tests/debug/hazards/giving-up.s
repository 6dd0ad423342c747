; The twin makes do with less memory, and in the end returns whatever D0 holds.
Main:	if	FAULT==1
	moveq	#20,d0
	rts
	endc
	move.l	4.w,a6
	move.l	#600<<10,d0
	moveq	#MEMF_CHIP,d1
	jsr	_LVOAllocMem(a6)
	if	FAULT==2
	rts
	endc
	lea	CUSTOM,a6
	TAKE_OVER
	moveq	#20,d0
.show	NEXT_FRAME
	dbf	d0,.show
	rts
