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
	if	FAULT==4			; one look, and no branch on what it shows
	PAUSE	100
	tst.w	dmaconr(a6)
Culprit:
	move.l	#Plane,bltdpt(a6)
	endc
	if	FAULT==5			; the wrong byte
	PAUSE	100
.busy	btst	#0,dmaconr+1(a6)
	bne.s	.busy
Culprit:
	move.l	#Plane,bltdpt(a6)
	endc
	NEXT_FRAME
	move.l	#Plane,bltdpt(a6)
	move.w	Plane,d0

	move.l	#$0bca0041,bltcon0(a6)	; a line, straight down
	move.w	#40,bltcmod(a6)
	move.l	#$fff0,bltbmod(a6)
	move.l	#-8,bltapt(a6)
	move.l	#Plane,bltcpt(a6)
	move.w	#4<<6|2,bltsize(a6)
	PAUSE	100
	move.w	Plane+42,d0
	if	FAULT==6
Culprit:
	move.w	Plane+40,d0
	endc
	bra	Done

	section	bss_c

Plane:	ds.b	4*40
