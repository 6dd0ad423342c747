_LVOAllocVec	= -684

Main:	move.l	4.w,a6
	moveq	#100,d0
	moveq	#0,d1
	jsr	_LVOAllocVec(a6)
	bra	Done
