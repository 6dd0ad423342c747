; Programs that stand still, or seem to, and do not hang.
Main:	TAKE_OVER
	if	FAULT==0			; follows the beam for ever
Top:	tst.b	vhposr(a6)
	bne.s	Top
Below:	tst.b	vhposr(a6)
	beq.s	Below
	bra.s	Top
	endc
	if	FAULT==1			; waits for the user
Button:	btst	#6,CIAA
	bne.s	Button
	endc
	if	FAULT==2			; waits for three seconds
	move.w	#150,d0
Top:	cmp.b	#200,vhposr(a6)
	bne.s	Top
Below:	cmp.b	#200,vhposr(a6)
	beq.s	Below
	dbf	d0,Top
	endc
	if	FAULT==3			; waits as long for its handler
	move.l	#Blank,$6c.w
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
Await:	tst.b	Flag
	beq.s	Await
	endc
	bra	Done

Blank:	subq.w	#1,Count
	seq	Flag
	move.w	#INTF_VERTB,intreq(a6)
	rte

Count:	dc.w	150
Flag:	dc.w	0
