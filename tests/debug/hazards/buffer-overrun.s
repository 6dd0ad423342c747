; Each honest transfer here goes right up to the end of what is its own.
PLANE	= 40*40

Main:	move.l	4.w,a6
	bsr	Allocate
	move.l	d0,a2
	bsr	Allocate
	move.l	d0,a3
	lea	CUSTOM,a6
	TAKE_OVER
	move.l	#Plane1,d0
	move.w	d0,List+6
	swap	d0
	move.w	d0,List+2
	START_COPPER List,DMAF_RASTER
	bsr	Prepare

	PREPARE_CLEAR #Plane1		; both planes at once
	move.w	#80<<6|20,bltsize(a6)
	BLIT_WAIT
	PREPARE_CLEAR #Plane1+2		; a window in both
	move.w	#4,bltdmod(a6)
	move.w	#80<<6|18,bltsize(a6)
	BLIT_WAIT
	PREPARE_CLEAR #Plane1
	if	FAULT==1
	move.w	#2,bltdmod(a6)
Culprit:
	endc
	move.w	#40<<6|20,bltsize(a6)
	BLIT_WAIT
	PREPARE_CLEAR #Plane2+PLANE-2
	move.w	#2,bltcon1(a6)		; descending
	if	FAULT==5
Culprit:
	move.w	#42<<6|20,bltsize(a6)
	endc
	BLIT_WAIT

	move.l	a2,a0
	moveq	#256/4-1,d0
	if	FAULT==3
	addq.w	#1,d0
Culprit:
	endc
.fill	move.l	d0,(a0)+
	dbf	d0,.fill
	move.l	a2,a0			; one loop for two allocations, with a gap
	moveq	#2-1,d1
.next	moveq	#240/4-1,d0
.unpack	move.l	d0,(a0)+
	dbf	d0,.unpack
	move.l	a3,a0
	dbf	d1,.next
	move.w	#254,d0
	if	FAULT==4
	addq.w	#8,d0
Culprit:
	endc
	move.w	d0,(a2,d0.w)

	move.l	#Plane2,dskpt(a6)
	if	FAULT==7
	move.w	#$8000|(PLANE+100)/2,dsklen(a6)
Culprit:
	move.w	#$8000|(PLANE+100)/2,dsklen(a6)
	endc
	if	FAULT!=7
	move.w	#$8000|PLANE/2,dsklen(a6)
	move.w	#$8000|PLANE/2,dsklen(a6)
	endc
	move.w	#0,dsklen(a6)

	NEXT_FRAME
	NEXT_FRAME
	PREPARE_CLEAR #Plane1+32*40	; a bob at the foot of the picture
	move.w	#36,bltdmod(a6)
	if	FAULT==6
Culprit:
	move.w	#13<<6|2,bltsize(a6)
	endc
	if	FAULT!=6
	move.w	#8<<6|2,bltsize(a6)
	endc
	BLIT_WAIT
	PREPARE_CLEAR #Plane1		; and at its top
	move.w	#36,bltdmod(a6)
	if	FAULT==8
	move.l	#Plane1-3*40,bltdpt(a6)
Culprit:
	endc
	move.w	#8<<6|2,bltsize(a6)
	BLIT_WAIT

	lea	Plane1,a0		; dots, in the plane that is not shown too
	move.w	#2*PLANE-1,d0
	bset	#1,(a0,d0.w)
	if	FAULT==9
	moveq	#-40,d0
Culprit:
	bset	#1,(a0,d0.w)
	endc
	bra	Done

Allocate:
	move.l	#256,d0
	move.l	#MEMF_CHIP|MEMF_CLEAR,d1
	jmp	_LVOAllocMem(a6)

Prepare:
	bsr	MakeTable
	lea	Table,a0		; all the variables at once
	moveq	#(Last-Table)/2-1,d0
.clear	clr.w	(a0)+
	dbf	d0,.clear
	rts

MakeTable:
	lea	Table,a0
	moveq	#100-1,d0
	if	FAULT==2
	moveq	#100,d0
Culprit:
	endc
.entry	move.w	d1,(a0)+
	dbf	d0,.entry
	rts

	section	bss

Table:	ds.w	100
Angle:	ds.w	1
Points:	ds.w	8
Last:	ds.w	20

	section	data_c

List:	dc.w	bpl1pt,0,bpl1pt+2,0,bplcon0,$1200,bpl1mod,0,color00,0,color01,$fff
	dc.w	diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0
	dc.w	$5401,$fffe,bplcon0,$0200,$ffff,$fffe

	section	bss_c

Font:	ds.b	500
Plane1:	ds.b	PLANE
Plane2:	ds.b	PLANE
Logo:	ds.b	400
