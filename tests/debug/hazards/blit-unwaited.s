; Small blits, which are over by the time that a 68000 gets to the next. The twin asks the blitter, or
; waits for the beam, and touches only the words between the rows.
Main:	TAKE_OVER
	PREPARE_CLEAR #Plane
	move.w	#20,bltdmod(a6)
	move.w	#4<<6|10,bltsize(a6)
	PAUSE	100
	move.w	Plane+20,d0
	if	FAULT==2
Culprit:
	move.w	Plane+40,d0
	endc
	if	FAULT!=1
	BLIT_WAIT
	endc
	if	FAULT==1
Culprit:
	endc
	move.l	#Plane,bltdpt(a6)
	move.w	#4<<6|10,bltsize(a6)
	if	FAULT==3			; one look, at a blitter that is still busy
	tst.w	dmaconr(a6)
	PAUSE	100
Culprit:
	move.l	#Plane,bltdpt(a6)
	endc
	NEXT_FRAME
	move.l	#Plane,bltdpt(a6)
	move.w	Plane,d0
	bra	Done

	section	bss_c

Plane:	ds.b	4*40
