_LVOOldOpenLibrary	= -408
_LVOOwnBlitter		= -456
_LVODisownBlitter	= -462

Main:	move.l	4.w,a6
	moveq	#100,d0
	moveq	#0,d1
	jsr	_LVOAllocMem(a6)
	move.l	d0,a2
	move.l	a2,a1
	moveq	#100,d0
	jsr	_LVOFreeMem(a6)
	if	FAULT==1
	move.l	a2,a1
	moveq	#100,d0
Culprit:
	jsr	_LVOFreeMem(a6)
	endc

	lea	Graphics(pc),a1
	jsr	_LVOOldOpenLibrary(a6)
	move.l	d0,a6
	jsr	_LVOOwnBlitter(a6)
	if	FAULT!=2
	jsr	_LVODisownBlitter(a6)
	endc
	if	FAULT==2
Culprit:
	endc
	jsr	_LVOOwnBlitter(a6)
	jsr	_LVODisownBlitter(a6)
	bra	Done

Graphics:
	dc.b	"graphics.library",0
	even
