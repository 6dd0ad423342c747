Main:	TAKE_OVER
	SELECT_DRIVE
	if	FAULT!=1
	moveq	#26-1,d0		; half a second
.motor	NEXT_FRAME
	dbf	d0,.motor
	endc
	bclr	#DSKSTEP,CIAB+ciaprb
	bset	#DSKSTEP,CIAB+ciaprb
	if	FAULT!=2
	PAUSE	18*MILLISECOND
	endc
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_DISK,dmacon(a6)
	move.l	#Track,dskpt(a6)
	move.w	#$8000|100,dsklen(a6)
Culprit:
	move.w	#$8000|100,dsklen(a6)
	bra	Done

	section	bss_c

Track:	ds.w	100
