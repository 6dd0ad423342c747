FIXED	= $70000			; free in most machines

Main:	lea	Buffer,a2
	if	FAULT==1
	lea	FIXED,a2
Culprit:
	endc
	if	FAULT==2
	sub.l	a2,a2
Culprit:
	endc
	move.w	d0,(a2)

	PREPARE_CLEAR #Buffer
	if	FAULT==3
	move.l	#FIXED,bltdpt(a6)
Culprit:
	endc
	move.w	#1<<6|20,bltsize(a6)
	BLIT_WAIT

; With the system off for good, all memory is the program's.
	move.w	#INTF_INTEN,intena(a6)
	if	FAULT==4
Culprit:
	endc
	move.w	d0,FIXED
	if	FAULT==4
	move.w	#INTF_SETCLR|INTF_INTEN,intena(a6)
	endc
	bra	Done

	section	bss_c

Buffer:	ds.b	40
