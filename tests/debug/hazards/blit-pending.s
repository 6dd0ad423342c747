; The blit clears the left half of each row. The right half is the CPU's at any time.
Main:	TAKE_OVER
	PREPARE_CLEAR #Plane
	move.w	#20,bltdmod(a6)
	move.w	#200<<6|10,bltsize(a6)
	move.w	d0,LastRow+20
	PAUSE	10
	move.w	d0,Plane		; the blit has passed this
	if	FAULT==0
	BLIT_WAIT
	endc
	if	FAULT==1
Culprit:
	move.w	d0,LastRow+18
	endc
	if	FAULT==2
Culprit:
	endc
	if	FAULT!=1
	move.b	LastRow+1,d0
	endc
	BLIT_WAIT
	jsr	ClearSpare
	bra	Done

	section	data_c

ClearSpare:				; its rts prefetches the blit's first word
	PREPARE_CLEAR #Spare
	move.w	#1<<6|8,bltsize(a6)
	rts
Spare:	dcb.w	8,0

	section	bss_c

Plane:		ds.b	199*40
LastRow:	ds.b	40
