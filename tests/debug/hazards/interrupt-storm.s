; The twin serves one request at a time, and is entered again at once for the other.
Main:	TAKE_OVER
	move.l	#Level3,LEVEL3_VECTOR.w
	move.l	#Level2,$68.w
	move.b	#$7f,CIAA+ciaicr
	move.b	#$81,CIAA+ciaicr	; timer A, once
	move.b	#$08,CIAA+ciacra
	move.b	#50,CIAA+ciatalo
	move.b	#0,CIAA+ciatahi
	move.w	#INTF_SETCLR|INTF_COPER|INTF_VERTB,intreq(a6)
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_COPER|INTF_VERTB|INTF_PORTS,intena(a6)
	bra	Done

Level3:	btst	#INTB_COPER,intreqr+1(a6)
	beq.s	.blank
	move.w	#INTF_COPER,intreq(a6)
	rte
.blank
	if	FAULT==1
	move.w	#INTF_COPER,intreq(a6)
Culprit:
	rte
	endc
	move.w	#INTF_VERTB,intreq(a6)
	rte

Level2:
	if	FAULT<2
	tst.b	CIAA+ciaicr
	endc
	if	FAULT==3
	tst.b	CIAB+ciaicr
	endc
	move.w	#INTF_PORTS,intreq(a6)
	if	(FAULT==2)|(FAULT==3)
Culprit:
	endc
	rte
