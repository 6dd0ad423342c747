Main:	TAKE_OVER
	move.l	#Blank,LEVEL3_VECTOR.w
	moveq	#0,d1
	move.l	d1,a3
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
	bra	Done

Blank:
	if	FAULT==0
	movem.l	d0-d1/a3,-(sp)
	bsr	Play
	movem.l	(sp)+,d0-d1/a3
	endc
	if	FAULT==1
	movem.l	d0/a3,-(sp)
	bsr	Play
	movem.l	(sp)+,d0/a3
	endc
	if	FAULT==2
	move.l	d0,-(sp)
	bsr	Play
	move.l	(sp)+,d0
	endc
Culprit:
	rte

Play:	moveq	#INTF_VERTB,d0
	addq.w	#1,d1
	lea	intreq(a6),a3
	move.w	d0,(a3)
	rts
