from timbrary.cli import main

main()
