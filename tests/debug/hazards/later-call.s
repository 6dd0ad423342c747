; The built-in ROM has the first of these calls, and not the second.
_LVOAllocVec	= -684
_LVOCreatePool	= -696

Main:	move.l	4.w,a6
	moveq	#100,d0
	moveq	#0,d1
	jsr	_LVOAllocVec(a6)
	if	FAULT==1
	jsr	_LVOCreatePool(a6)
	endc
	bra	Done
