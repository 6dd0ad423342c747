; No fault. Two tasks rest at the same instruction with different registers, and each vertical
; blank changes from one to the other.
Main:	TAKE_OVER
	move.l	#Blank,LEVEL3_VECTOR.w
	lea	OtherStack+256,a0
	move.l	#Rest,-(a0)
	clr.w	-(a0)
	moveq	#15-1,d0
.fill	move.l	d0,-(a0)
	dbf	d0,.fill
	move.l	a0,Sleeper
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
	bra	Done

Blank:	move.w	#INTF_VERTB,CUSTOM+intreq
	move.l	a0,Spare
	move.l	usp,a0
	move.l	2(sp),-(a0)
	move.w	(sp),-(a0)
	movem.l	d0-d7/a0-a6,-(a0)
	move.l	Spare,32(a0)
	move.l	Sleeper,a1
	move.l	a0,Sleeper
	move.w	60(a1),(sp)
	move.l	62(a1),2(sp)
	lea	66(a1),a0
	move.l	a0,usp
	movem.l	(a1),d0-d7/a0-a6
	rte

	section	bss

Sleeper:	ds.l	1
Spare:		ds.l	1
OtherStack:	ds.b	256
