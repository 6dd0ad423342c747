Main:	TAKE_OVER
	PREPARE_CLEAR #Plane
	move.w	#100<<6|20,bltsize(a6)
	if	FAULT==1
Culprit:
	else
	BLIT_WAIT
	endc
	move.w	#0,bltdmod(a6)
	BLIT_WAIT
	PREPARE_CLEAR #Plane
	move.w	#2,copcon(a6)
	START_COPPER List,0
	NEXT_FRAME
	move.w	#DMAF_COPPER,dmacon(a6)
	bra	Done

	section	data_c

List:	COP_MOVE bltsize,100<<6|20
	if	FAULT==2
Culprit:
	else
	dc.w	$0001,$0000		; waits for the blitter
	endc
	COP_MOVE bltdmod,0
	COP_END

	section	bss_c

Plane:	ds.b	2*100*40
