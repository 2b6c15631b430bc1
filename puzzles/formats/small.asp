% Facts as in the ASP competition: coordinates are (column, row), from 1.
dim(1). dim(2). dim(3). dim(4). dim(5).
barrier(2,1,east).
barrier(4,3,south).
barrier(4,3,west).
pos(red,1,1).
pos(blue,5,5).
target(red,4,3).
