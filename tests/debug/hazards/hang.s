; Programs that get no further.
Main:	TAKE_OVER
	if	FAULT==1
	move.l	#Stop,$80.w
	trap	#0
Stop:	stop	#$2000
	endc
	if	FAULT==2			; the blitter has no DMA, under a picture that moves
	move.l	#Blank,$6c.w
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
	move.w	#0,bltcon0(a6)
	move.w	#1<<6|1,bltsize(a6)
	BLIT_WAIT
	endc
	if	FAULT==3			; the handler that would set it is never let in
	move.l	#Blank,$6c.w
Await:	bsr.s	Test
	beq.s	Await
	endc
	bra	Done

Test:	tst.b	Flag
	rts

Blank:	st	Flag
	addq.w	#1,Colour
	move.w	Colour(pc),color00(a6)
	move.w	#INTF_VERTB,intreq(a6)
	rte

Colour:	dc.w	0
Flag:	dc.w	0
