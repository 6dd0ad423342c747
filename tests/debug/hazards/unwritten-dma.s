Main:	move.l	4.w,a6
	move.l	#256*40,d0
	if	FAULT==0
	move.l	#MEMF_CHIP|MEMF_CLEAR,d1
	else
	moveq	#MEMF_CHIP,d1
	endc
	jsr	_LVOAllocMem(a6)
	move.l	d0,a2
	lea	CUSTOM,a6
	TAKE_OVER

	if	(FAULT==0)||(FAULT==1)
	PREPARE_CLEAR #Copy
	move.w	#SRCA|DEST|BLT_A,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.l	a2,bltapt(a6)
	if	FAULT==1
Culprit:
	endc
	move.w	#1<<6|20,bltsize(a6)
	endc

	if	(FAULT==0)||(FAULT==2)
	move.l	a2,d0
	move.w	d0,Pointer+6
	swap	d0
	move.w	d0,Pointer+2
	NEXT_FRAME
	START_COPPER List,DMAF_RASTER
	endc

	if	FAULT==4		; nothing has set the pointer
	move.w	#$fff,color01(a6)
	move.w	#$2c81,diwstrt(a6)
	move.w	#$2cc1,diwstop(a6)
	move.w	#$38,ddfstrt(a6)
	move.w	#$d0,ddfstop(a6)
	move.w	#BPLCON0_PLANE|BPLCON0_COLOR,bplcon0(a6)
Culprit:
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_RASTER,dmacon(a6)
	endc

	if	(FAULT==0)||(FAULT==3)
	move.w	#100,aud0len(a6)
	move.w	#200,aud0per(a6)
	move.w	#64,aud0vol(a6)
	if	FAULT==3
Culprit:
	endc
	move.l	a2,aud0lc(a6)
	move.w	#DMAF_SETCLR|DMAF_MASTER|1,dmacon(a6)
	endc
	bra	Done

	section	data_c

List:	COP_WINDOW 320,256
	COP_MOVE bplcon0,BPLCON0_PLANE|BPLCON0_COLOR
	COP_MOVE bpl1mod,0
	COP_MOVE color00,$000
	COP_MOVE color01,$fff
	if	FAULT==2
Culprit:
	endc
Pointer:
	COP_POINTERS bpl1pt,1
	COP_END

	section	bss_c

Copy:	ds.b	40
