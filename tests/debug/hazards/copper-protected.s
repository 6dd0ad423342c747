Main:	TAKE_OVER
	if	FAULT==1
	move.w	#0,copcon(a6)
	else
	move.w	#2,copcon(a6)
	endc
	START_COPPER List,0
	bra	Done

	section	data_c

List:	COP_WAIT 100
Culprit:
	if	FAULT==2
	COP_MOVE copcon,2
	endc
	COP_MOVE bltafwm,$ffff
	COP_END
