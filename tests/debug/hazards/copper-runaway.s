Main:	TAKE_OVER
	START_COPPER List,0
	bra	Done

	section	data_c

List:	COP_WAIT 100
	COP_MOVE color00,$f00
	if	FAULT==1
Culprit:
	else
	COP_END
	endc
	ds.b	16
