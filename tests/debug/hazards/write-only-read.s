Main:	TAKE_OVER
	tst.w	copjmp1(a6)		; a strobe may be read
Culprit:
	if	FAULT==1
	clr.w	color00(a6)
	endc
	if	FAULT==2
	bset	#1,bplcon2+1(a6)
	endc
	move.w	#0,color00(a6)
	bra	Done
