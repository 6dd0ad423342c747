Main:	TAKE_OVER
	PREPARE_CLEAR #Chip
	if	FAULT==1
Culprit:
	move.l	#Anywhere,bltdpt(a6)
	endc
	move.w	#1<<6|20,bltsize(a6)
	BLIT_WAIT

	move.w	#20,aud0len(a6)
	move.w	#200,aud0per(a6)
	move.w	#64,aud0vol(a6)
	if	FAULT==2
Culprit:
	move.l	#Anywhere,aud0lc(a6)
	else
	move.l	#Chip,aud0lc(a6)
	endc
	move.w	#DMAF_SETCLR|1,dmacon(a6)

	if	FAULT==3
Culprit:
	START_COPPER Anywhere,0
	endc
	bra	Done

	section	data

Anywhere:
	COP_END
	ds.b	36

	section	bss_c

Chip:	ds.b	40
