; How it ends depends on where the beam is when it starts.
Main:	move.l	vposr(a6),d1
	moveq	#0,d0
	and.l	#$1ff00,d1
	cmp.l	#245<<8,d1
	if	FAULT==1
	bcs.s	Work
	endc
	if	FAULT==2
	bcs.s	Leave
	moveq	#20,d0
	endc
	if	FAULT==3
	bcc.s	Work
	endc
	if	FAULT==4
	bcs.s	Work
	bra	Rest
	endc
	if	FAULT==5
	bcc.s	Work
	bra	Rest
	endc
Leave:	rts

Work:	addq.w	#1,Count
	bra.s	Work

Count:	dc.w	0
