Main:	TAKE_OVER
	SELECT_DRIVE
	moveq	#3,d0
Step:	bclr	#DSKSTEP,CIAB+ciaprb
Culprit:
	bset	#DSKSTEP,CIAB+ciaprb
	if	FAULT==1
	PAUSE	2*MILLISECOND
	else
	PAUSE	3*MILLISECOND
	endc
	dbf	d0,Step
	bra	Done
